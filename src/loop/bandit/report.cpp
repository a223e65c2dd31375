// What a caller can read of a bandit.
#include "loop/bandit/bandit.hpp"

namespace kriga::impl {

namespace {

// Neighbouring cells are blurred alike, so the model cannot average it away.
double mean_square_blur(const Cells& cells) {
  double sum = 0;
  for (const auto& [locus, tally] : cells.all)
    sum += tally.blur * tally.blur / static_cast<double>(cells.size());
  return sum;
}

}  // namespace

Report Bandit::report(ConstSpan context) const {
  constexpr Index draws = 2048;
  require_context(context);
  const Forecast outlook = forecast(context);
  const std::vector<Index> all = arms().allowed(nullptr);
  const Rewards& rewards = experience.rewards;
  const Vector means = outlook.each(all, [](const NormalMixture& g, Index) { return g.mean(); });
  Report report;
  const auto bounds = [&, blur = mean_square_blur(rewards.cells)](double level) {
    return outlook.each(all, [&](const NormalMixture& g, Index) {
      Vector variances(g.variances.begin(), g.variances.end());
      for (double& variance : variances) variance += blur;
      return NormalMixture{g.weights, g.means, variances}.quantile(level);
    });
  };
  for (auto [name, values] :
       {std::pair{"mean", means}, {"low", bounds(0.025)}, {"high", bounds(0.975)}}) {
    const bool rates =
        teacher_.labels() || (rewards.binary && rewards.samples.distinct.values.size() == 2);
    for (double& value : values) value = rates ? std::clamp(value, 0.0, 1.0) : value;
    report.add(name, std::move(values));
  }
  Vector shares(all.size());
  Random random(seed_, Purpose::sample, 0);
  for (const Index arm : outlook.winners(all, draws, random)) shares[arm] += 1.0 / draws;
  report.add("probability_best", std::move(shares));
  report.add("pulls", pulls);
  const Fence fence = rewards.fence();
  const Index wild = std::ranges::count_if(
      rewards.recent, [&](const Reward& reward) { return !fence.holds(reward.value); });
  for (const auto& [name, count] :
       {std::pair{"best", std::ranges::max_element(means) - means.begin()},
        {"rewards", rewards.count},
        {"wild", rewards.wild + wild},
        {"pending", std::ssize(tickets.open)},
        {"expired", tickets.expired},
        {"cells", experience.cells().size()},
        {"lessons", experience.lesson.count}}) {
    report.add(name, static_cast<double>(count));
  }
  report.add("rounds", experience.time);
  report.add("noise_variance", outlook.noise());
  const Posterior& posterior = outlook.posterior();
  report.add("kernel",
             posterior.model->kernel_text(rewards.count > 0 ? experience.lesson.record.list("theta")
                                                            : posterior.components[0].theta));
  return report;
}

}  // namespace kriga::impl
