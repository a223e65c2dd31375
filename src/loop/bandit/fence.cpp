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
// also covers the middle 60% of the rewards, and the middle 90% of the cells' means.
Fence Samples::fence(const Cells& cells, double margin) const {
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
    if (tally.weight > 0.5) values.push_back(tally.mean);
  }
  cover(values, values.size() / 20, range);
  const double width = range.high - range.low;
  return {range.low - margin * width, range.high + margin * width, width, core, median};
}

}  // namespace kriga::impl
