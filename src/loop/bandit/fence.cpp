#include "loop/bandit/fence.hpp"

#include <numbers>

#include "numerics/random.hpp"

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

// How far each arm is from the median at its nearest, which no wild reward of a known arm alters.
Vector arm_offsets(const Cells& cells, std::span<const Reward> recent, double median) {
  std::vector<std::pair<Index, double>> seen;
  seen.reserve(cells.all.size() + recent.size());
  for (const auto& [locus, tally] : cells.all) {
    if (tally.believed()) seen.emplace_back(locus.arm, tally.mean - median);
  }
  for (const Reward& reward : recent) seen.emplace_back(reward.locus.arm, reward.value - median);
  std::ranges::sort(seen, {},
                    [](const auto& one) { return std::pair(one.first, std::abs(one.second)); });
  Vector offsets;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (i == 0 || seen[i].first != seen[i - 1].first || seen[i].first == Locus::several)
      offsets.push_back(seen[i].second);
  }
  return offsets;
}

// Bad arms are seldom pulled, and what they give is no less ordinary for that. So the range takes
// in the nearer half of the arms, and then the others up to the first wide gap.
void cover_ladder(Vector offsets, double median, Fence& range) {
  constexpr double widest_gap = 8;  // as a ratio
  std::ranges::sort(offsets, {}, [](double offset) { return std::abs(offset); });
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    const double reach = std::max(median - range.low, range.high - median);
    if (2 * (i + 1) > offsets.size() && std::abs(offsets[i]) > widest_gap * reach) return;
    range.low = std::min(range.low, median + offsets[i]);
    range.high = std::max(range.high, median + offsets[i]);
  }
}

}  // namespace

void Reservoir::offer(double value, double half_life) {
  const double pool = std::min(static_cast<double>(offered + 1), half_life / std::numbers::ln2);
  const double slot =
      Random(0, Purpose::subset, offered).uniform() * std::max(pool, 1.0 * capacity);
  if (values.size() < capacity) {
    values.push_back(value);
  } else if (slot < capacity) {
    values[static_cast<std::size_t>(slot)] = value;
  }
  ++offered;
}

void Samples::offer(double value, double half_life) {
  all.offer(value, half_life);
  if (!has(value)) distinct.offer(value, half_life);
}

// The ordinary range reaches three median deviations from the median of the distinct values. It
// also covers the middle 60% of the rewards, the middle 90% of the cells' means, and the arms.
Fence Samples::fence(const Cells& cells, std::span<const Reward> recent, double margin) const {
  if (distinct.values.size() < 3) return {};
  Vector values = distinct.values;
  const double median = ranked(values, values.size() / 2);
  for (double& value : values) value = std::abs(value - median);
  const double radius = 3 * ranked(values, (values.size() - 1) / 2);
  Fence range{median - radius, median + radius};
  cover(all.values, 1 + all.values.size() / 5, range);
  const double core = range.high - range.low;

  values.clear();
  for (const auto& [locus, tally] : cells.all) {
    if (tally.believed()) values.push_back(tally.mean);
  }
  cover(values, values.size() / 20, range);
  cover_ladder(arm_offsets(cells, recent, median), median, range);
  const double width = range.high - range.low;
  return {range.low - margin * width, range.high + margin * width, width, core, median};
}

}  // namespace kriga::impl
