// The criteria of optimization, by name. docs/optimization.md has the definitions.
#pragma once

#include "acquire/acquisition.hpp"
#include "acquire/merit.hpp"

namespace kriga::impl {

// What a criterion may use.
struct Situation {
  std::shared_ptr<const Posterior> objective;
  Incumbent best;
  ConstView candidates;
  double confidence;
  Index turn;
  Index seed;
};

std::vector<std::string_view> improvement_criteria();  // all but "auto"

// Adds the log of the criterion to `sum`, which holds that of feasibility.
void add_criterion(std::string_view name, const Situation& now, Acquisition& sum);

}  // namespace kriga::impl
