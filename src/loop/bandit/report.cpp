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

// Each arm's mean and 95% interval, within what is possible.
void add_intervals(const Forecast& outlook, std::span<const Index> arms, double blur,
                   Interval possible, Report& report) {
  Vector means;
  Vector lows;
  Vector highs;
  outlook.for_each(arms, [&](const NormalMixture& g, Index) {
    Vector variances(g.variances.begin(), g.variances.end());
    for (double& variance : variances) variance += blur;
    const NormalMixture blurred{g.weights, g.means, variances};
    means.push_back(g.mean());
    lows.push_back(blurred.quantile(0.025));
    highs.push_back(blurred.quantile(0.975));
  });
  const auto best = static_cast<double>(std::ranges::max_element(means) - means.begin());
  for (auto [name, values] : {std::pair{"mean", &means}, {"low", &lows}, {"high", &highs}}) {
    for (double& value : *values) value = std::clamp(value, possible.low, possible.high);
    report.add(name, std::move(*values));
  }
  report.add("best", best);
}

}  // namespace

Report Bandit::report(const double* given, Index context_size) const {
  constexpr Index draws = 2048;
  const Cells cells = experience.cells();
  const Forecast outlook =
      teacher_.forecast(cells, checked_context(given, context_size), experience.lesson);
  const std::vector<Index> all = arms().allowed(nullptr);
  const Rewards& rewards = experience.rewards;
  const bool rates =
      teacher_.labels() || (rewards.binary && rewards.samples.distinct.values.size() == 2);
  Report report;
  add_intervals(outlook, all, mean_square_blur(rewards.cells),
                rates ? Interval{0, 1} : Interval{-infinity, infinity}, report);
  Vector shares(all.size());
  Random random(seed_, Purpose::sample, 0);
  for (const Index arm : outlook.winners(all, draws, random)) shares[arm] += 1.0 / draws;
  report.add("probability_best", std::move(shares));
  report.add("pulls", pulls);
  const Fence fence = rewards.fence();
  const Index wild = std::ranges::count_if(
      rewards.recent, [&](const Reward& reward) { return !fence.holds(reward.value); });
  for (const auto& [name, count] : {std::pair{"rewards", rewards.count},
                                    {"wild", rewards.wild + wild},
                                    {"pending", std::ssize(tickets.open)},
                                    {"expired", tickets.expired},
                                    {"cells", cells.size()},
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
