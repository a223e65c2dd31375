#include "loop/options.hpp"

#include "learn/options.hpp"

namespace kriga::impl {
namespace {

using enum OptionType;

// Made at load: a function's static could be caught half made by a fork.
const std::vector<Option> table = []() noexcept {
  std::vector<Option> all{
      {"goal", choice, "minimize",
       "What the study seeks; `explore` is to learn the whole function.", 0, 0,
       "minimize, maximize, explore"},
      {"criterion", choice, "auto",
       "What a trial gains; `auto` is a varied `expected_improvement`, or for `explore` the "
       "default of a selection.",
       0, 0,
       "auto, expected_improvement, probability_of_improvement, confidence_bound, thompson, "
       "max_value_entropy, "
       "entropy, mutual_information, integrated_variance, straddle, disagreement, bald, epig"},
      {"initial", integer, "3", "Trials, old ones included, before a model is used.", 1, 1e5},
      {"confidence", real, "2",
       "How far out `confidence_bound` lies, in standard deviations of a normal.", 0, 6},
      {"threshold", real, "auto", "The level for `straddle`, as in a selection.", -1e100, 1e100},
  };
  all.insert(all.end(), gp_options().begin(), gp_options().end());
  return all;
}();

}  // namespace

std::span<const Option> study_options() { return table; }

}  // namespace kriga::impl
