// The root of a function that never rises, and may jump.
#pragma once

#include <functional>
#include <numeric>
#include <optional>

#include "core/memory.hpp"

namespace kriga::impl {

using Function = std::function<double(double)>;

// f(low) ≥ 0 ≥ f(high).
struct Bracket {
  double low;
  double high;

  [[nodiscard]] double middle() const { return std::midpoint(low, high); }
};

// Walks from `start` in doubling steps. Nothing if f never changes sign.
std::optional<Bracket> bracket_root(const Function& f, double start, double step);

// Until |f| ≤ tolerance at an end, or the ends differ by that share of their size.
Bracket narrow(const Function& f, Bracket bracket, double tolerance);

// An estimate of f(x) from so many fresh draws. It lies within ±1.
using NoisyFunction = std::function<double(double x, Index draws)>;

// Horstein 1963: query the median of a belief about the root, and tilt it by the sign.
double probabilistic_bisection(const NoisyFunction& f, Bracket bracket);

// Robbins and Monro 1951, which climbs the function whose slope is f.
double stochastic_ascent(const NoisyFunction& f, Bracket bracket);

}  // namespace kriga::impl
