#include "learn/choice.hpp"

#include <array>

namespace kriga::impl {
namespace {

// Beyond these points doubt about θ no longer shows in the predictions. And where BPO would take
// over a second, or be cut short, a point estimate does better.
bool bpo_suits(const Options& options, const Model& model, Index n) {
  constexpr Index most_points = 300;
  constexpr double flops_per_second = 1e11;
  constexpr double most_seconds = 1.5;  // on one thread
  const Index evaluations = bpo_evaluations(model, n);
  const Index budget = options.get<Index>("max_evaluations");
  const double seconds = static_cast<double>(evaluations) * risk_flops(model, n) / flops_per_second;
  return model.link() == nullptr && n <= most_points && (budget == 0 || budget >= evaluations) &&
         seconds <= std::min(most_seconds, options.get<double>("max_seconds"));
}

bool states_a_bpo_problem(const Options& options) {
  constexpr std::array names{"bpo.loss",     "bpo.validation",   "bpo.threshold",    "bpo.entropy",
                             "bpo.sparsity", "bpo.first_moment", "bpo.second_moment"};
  return std::ranges::any_of(names, [&](const char* name) { return options.given(name); });
}

}  // namespace

bool uses_bpo(const Options& options, const Callbacks& callbacks, const Model& model, Index n) {
  const auto& learn = options.get<std::string>("learn");
  const bool custom = callbacks.loss || callbacks.penalty;
  require(!custom || learn != "ml", "a loss or penalty callback needs learn = bpo, not ml");
  if (learn != "auto" || custom) return learn != "ml";
  if (n == 0 || bpo_evaluations(model, n) == 0) return false;
  const bool for_bpo = states_a_bpo_problem(options);
  return for_bpo == options.any_given("ml.") ? bpo_suits(options, model, n) : for_bpo;
}

// Copies of a row drive every score towards no noise at all, however noisy the other readings are.
std::shared_ptr<const Data> teaching_data(std::shared_ptr<const Data> data, const Model& model,
                                          const Options& options) {
  const Parameter& last = model.parameters()[model.parameters().size() - 1];
  const bool noise_is_free = last.is_noise && !last.fixed();
  if (options.get<std::string>("learn") != "auto" || !noise_is_free) return data;
  std::optional<Data> distinct = without_copies(*data);
  return distinct ? std::make_shared<const Data>(std::move(*distinct)) : data;
}

}  // namespace kriga::impl
