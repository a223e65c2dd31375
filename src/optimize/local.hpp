// Local minimisation in a box: the one place that calls NLopt.
#pragma once

#include <functional>
#include <optional>

#include "core/matrix.hpp"

namespace kriga::impl {

// low ≤ aᵀx ≤ high. The ends may be infinite, or equal.
struct Slab {
  Vector a;
  double low;
  double high;
};

struct Box {
  Vector low;
  Vector high;
  std::vector<Slab> slabs = {};  // which cut it; a search must start within them
};

// Returns the value at x and writes the gradient. +∞ marks a point where it is undefined, and no
// value at all ends the search. An exception ends it too, and is thrown on.
using Objective = std::function<std::optional<double>(ConstSpan x, Span gradient)>;

struct SearchLimits {
  double tolerance;  // gains smaller than this are not worth having
  Index evaluations;
  double curvature = 1;  // a guess, which keeps the first step from overshooting a near minimum
};

enum class Ending { converged, evaluation_limit, stopped, time_limit };

struct Minimum {
  Vector x;  // the best point evaluated
  double value = infinity;
  Ending ending = Ending::converged;
  double tolerance = 0;  // that it was sought to
};

// A quasi-Newton search, for variables in which a step of about 1 is a large one.
Minimum minimize(const Objective& objective, Vector start, const Box& box,
                 const SearchLimits& limits);

}  // namespace kriga::impl
