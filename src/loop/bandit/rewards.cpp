#include "loop/bandit/rewards.hpp"

namespace kriga::impl {
namespace {

double ranked(Vector& values, std::size_t rank) {
  std::ranges::nth_element(values, values.begin() + static_cast<Index>(rank));
  return values[rank];
}

// Widens the range to all but the `trim` least and greatest values.
void cover(Vector values, std::size_t trim, Fence& range) {
  if (values.size() <= 2 * trim) return;
  range.low = std::min(range.low, ranked(values, trim));
  range.high = std::max(range.high, ranked(values, values.size() - 1 - trim));
}

// A wild reward counts as one at the fence, with an error bar as wide as the ordinary range. That
// moves a mean by about its own doubt, and hardly lessens the doubt.
Tally screened(const Reward& reward, const Fence& fence, double noise) {
  if (fence.holds(reward.value)) return {reward.time, reward.value};
  return {reward.time, std::clamp(reward.value, fence.low, fence.high),
          std::clamp(noise / fence.width / fence.width, 1e-9, 0.1)};
}

}  // namespace

// The ordinary range has most of the distinct values, of the recent rewards, and of the cells.
Fence Rewards::fence() const {
  if (distinct.size() < 3) return {};
  Vector values = distinct;
  const double median = ranked(values, values.size() / 2);
  for (double& value : values) value = std::abs(value - median);
  const double radius = ranked(values, values.size() - 2 - values.size() / 10);
  Fence range{median - radius, median + radius};

  values.clear();
  for (const Reward& reward : recent) values.push_back(reward.value);
  cover(values, 1 + values.size() / 10, range);
  values.clear();
  for (const auto& [locus, tally] : cells.all) {
    if (tally.weight > 0.5) values.push_back(tally.mean);
  }
  cover(values, values.size() / 20, range);
  const double width = range.high - range.low;
  return {range.low - margin * width, range.high + margin * width, width};
}

bool Rewards::surprising(double value, const Fence& now) const {
  return !now.holds(value) ||
         (distinct.size() < window && std::ranges::count(distinct, value) == 0);
}

void Rewards::add(Reward reward, const Fence& now, double noise) {
  distinct.reserve(window);
  recent.reserve(window);
  if (recent.size() == window) {
    cells.add(recent[0].locus, screened(recent[0], now, noise));
    wild += now.holds(recent[0].value) ? 0 : 1;
    recent.erase(recent.begin());
  }
  std::erase(distinct, reward.value);
  if (distinct.size() == window) distinct.erase(distinct.begin());
  distinct.push_back(reward.value);
  binary = binary && (reward.value == 0 || reward.value == 1);
  recent.push_back(std::move(reward));
  ++count;
}

Cells Rewards::pooled(double time, double noise) const {
  Cells all = cells;
  const Fence now = fence();
  for (const Reward& reward : recent) all.add(reward.locus, screened(reward, now, noise));
  all.age_to(time);
  return all;
}

}  // namespace kriga::impl
