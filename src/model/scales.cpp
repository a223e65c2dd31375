#include "model/scales.hpp"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cmath>
#include <limits>
#include <numeric>

namespace kriga::impl {
namespace {

InputScale scale_of(ConstSpan column, bool with_gap) {
  InputScale scale{spread_of(column)};
  if (scale.sd < smallest_value) {
    scale.ignored = true;
    scale.sd = scale.range = scale.gap = scale.rms = std::max(scale.rms, smallest_value);
    return scale;
  }
  const auto [least, greatest] = std::ranges::minmax(column);
  scale.range = greatest - least;
  scale.gap = scale.range / static_cast<double>(column.size());
  if (!with_gap) return scale;
  Vector steps(column.begin(), column.end());
  boost::sort::pdqsort_branchless(steps.begin(), steps.end());

  std::adjacent_difference(steps.begin(), steps.end(), steps.begin());
  steps[0] = 0;
  // Steps this small are rounding in a repeated value.
  std::erase_if(steps, [&](double step) { return step <= 1e-12 * scale.range; });
  const auto median = steps.begin() + (std::ssize(steps) - 1) / 2;
  std::ranges::nth_element(steps, median);
  scale.gap = *median;
  return scale;
}

}  // namespace

Spread spread_of(ConstSpan values) {
  if (values.empty()) return {};
  const auto [least, greatest] = std::ranges::minmax(values);
  const double range = greatest - least;
  const auto n = static_cast<double>(values.size());
  const double middle = std::midpoint(least, greatest);  // so that −y has the mirror image
  Spread spread{.mean = middle};
  if (range > 0) {  // in units of the range, so that neither an offset nor a tiny unit costs digits
    double mean = 0;
    double variance = 0;
    for (const double value : values) mean += (value - middle) / range / n;
    for (const double value : values) variance += std::pow((value - middle) / range - mean, 2) / n;
    spread.mean += range * mean;
    const double rounding = 4 * std::numeric_limits<double>::epsilon() * std::abs(spread.mean);
    if (range > rounding) spread.sd = range * std::sqrt(variance);
  }
  if (least != 0 || greatest != 0) spread.rms = std::hypot(spread.mean, spread.sd);
  return spread;
}

std::vector<InputScale> without_outliers(std::span<const InputScale> scales, const Data& data) {
  std::vector<InputScale> cut(scales.begin(), scales.end());
  const Index tail = (data.size() + 10) / 20;
  for (Index j = 0; tail > 0 && j < data.dimension(); ++j) {
    Vector sorted(data.x.col(j).begin(), data.x.col(j).end());
    std::ranges::sort(sorted);
    const double middle = sorted[data.size() - 1 - tail] - sorted[tail];
    if (middle >= cut[j].gap) cut[j].sd = std::min(cut[j].sd, 0.6 * middle);
  }
  return cut;
}

std::optional<Data> without_drowned(const Data& data) {
  if (data.noise.empty()) return std::nullopt;
  Vector sorted = data.noise;
  const auto median = sorted.begin() + std::ssize(sorted) / 2;
  std::ranges::nth_element(sorted, median);
  Vector precise;
  for (Index i = 0; i < data.size(); ++i) {
    if (data.noise[i] <= *median) precise.push_back(data.y[i]);
  }
  const double limit = 100 * (std::pow(spread_of(precise).sd, 2) + *median);
  std::vector<Index> rows;
  for (Index i = 0; i < data.size(); ++i) {
    if (data.noise[i] <= limit) rows.push_back(i);
  }
  if (limit == 0 || std::ssize(rows) == data.size()) return std::nullopt;
  return data.subset(rows);
}

std::vector<InputScale> input_scales(const Data& data, bool with_gaps) {
  std::vector<InputScale> scales;
  scales.reserve(data.dimension());
  for (Index j = 0; j < data.dimension(); ++j) scales.push_back(scale_of(data.x.col(j), with_gaps));
  if (std::ranges::all_of(scales, &InputScale::ignored)) {
    for (InputScale& scale : scales) scale.ignored = false;
  }
  return scales;
}

}  // namespace kriga::impl
