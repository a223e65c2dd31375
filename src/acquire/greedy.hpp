// Greedy selection, which is lazy (Minoux 1978) by the band where gains cannot rise.
#pragma once

#include "acquire/criterion.hpp"

namespace kriga::impl {

struct Rules {
  Index count = 0;
  ConstSpan costs = {};  // none: 1 each
  double budget = infinity;
  double least_gain = -infinity;
  bool per_cost = true;  // candidates are ranked by gain over cost, or else by gain
  bool lazy = true;
  bool bounded = false;  // the criterion is monotone submodular

  [[nodiscard]] double cost(Index i) const { return costs.empty() ? 1 : costs[i]; }
};

struct Picks {
  std::vector<Index> indices;
  Vector gains;
  double value = 0;
  double cost = 0;
  Index evaluations = 0;
  std::string_view ending = "count";
  double bound = 0;  // on the value of the best set, if the rules say so
};

// Every candidate's gain, for whole bands.
Vector score_all(Belief& belief, Criterion& criterion);

// `go_on` sees the picks after each, and may stop the selection.
Picks pick_greedily(Belief& belief, Criterion& criterion, const Rules& rules,
                    const std::function<bool(const Picks&)>& go_on);

}  // namespace kriga::impl
