#include "loop/options.hpp"

#include "acquire/criterion.hpp"
#include "acquire/improvement.hpp"
#include "learn/options.hpp"

namespace kriga::impl {
namespace {

using enum OptionType;

std::vector<std::string_view> study_criteria() {
  std::vector<std::string_view> names = improvement_criteria();
  std::ranges::copy(selection_criteria(), std::back_inserter(names));
  return names;
}

std::vector<Option> before_a_fits(std::initializer_list<Option> own) noexcept {
  std::vector<Option> all = own;
  all.insert(all.end(), gp_options().begin(), gp_options().end());
  return all;
}

// Made at load: a function's static could be caught half made by a fork.
const std::vector<Option> study_table = before_a_fits({
    {"goal", choice, "minimize", "What the study seeks; `explore` is to learn the whole function.",
     0, 0, "minimize, maximize, explore"},
    {"criterion", choice, "auto",
     "What a trial gains; `auto` is a varied `expected_improvement`, or for `explore` the "
     "default of a selection.",
     0, 0, "auto", nullptr, study_criteria},
    {"initial", integer, "3", "Trials, old ones included, before a model is used.", 1, 1e5},
    {"confidence", real, "2",
     "How far out `confidence_bound` lies, in standard deviations of a normal.", 0, 6},
    {"threshold", real, "auto", "The level for `straddle`, as in a selection.", -1e100, 1e100},
});

const std::vector<Option> bandit_table = before_a_fits({
    {"criterion", choice, "auto",
     "GP-UCB, or joint Thompson sampling; `auto` is `thompson` if the arms have features.", 0, 0,
     "auto, confidence_bound, thompson"},
    {"schedule", choice, "practical", "How the bound widens with the rounds.", 0, 0,
     "practical, theoretical"},
    {"confidence", real, "auto",
     "A fixed width for the bound, in standard deviations; `auto` follows the schedule.", 0, 6},
    {"half_life", real, "auto",
     "The rounds in which a reward loses half its weight; `auto` forgets nothing.", 1, 1e15},
    {"fence", real, "2",
     "How far beyond the ordinary rewards a wild one lies, in widths of their range.", 0.1, 1e100},
    {"tickets", integer, "10000", "The most that may be open; then the oldest expires.", 1, 1e7},
    {"cells", integer, "256",
     "The most pools of rewards, with a context or over 1,024 arms with features.", 16, 4096},
});

}  // namespace

std::span<const Option> study_options() { return study_table; }
std::span<const Option> bandit_options() { return bandit_table; }

}  // namespace kriga::impl
