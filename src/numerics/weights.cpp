#include "numerics/weights.hpp"

#include <cmath>
#include <utility>

#include "numerics/blas.hpp"

namespace kriga::impl {

double normalize_logs(Span logs) {
  constexpr double negligible = -700;  // below it lie the slow subnormals
  const double top = std::ranges::max(logs);
  double sum = 0;
  for (double& entry : logs) sum += entry = entry - top > negligible ? std::exp(entry - top) : 0;
  if (sum == 0) return top;
  scale(1 / sum, as_column(logs));
  return top + std::log(sum);
}

double effective_size(ConstSpan weights) { return 1 / dot(weights, weights); }

std::vector<Index> resample(ConstSpan weights, Index count, double offset) {
  std::vector<Index> chosen;
  chosen.reserve(count);
  double reached = 0;
  for (Index i = 0; i < std::ssize(weights); ++i) {
    reached += weights[i] * static_cast<double>(count);
    while (std::ssize(chosen) < count && static_cast<double>(chosen.size()) + offset < reached)
      chosen.push_back(i);
  }
  chosen.resize(count, std::ranges::max_element(weights) - weights.begin());  // after rounding
  return chosen;
}

Vector weighted_rows(ConstSpan rows, ConstSpan weights) {
  Vector mean(rows.size() / weights.size());
  const ConstView columns{rows.data(), std::ssize(mean), std::ssize(weights), std::ssize(mean)};
  add_product(1, columns, as_column(weights), as_column(mean));
  return mean;
}

double weighted_quantile(ConstSpan values, ConstSpan weights, double level) {
  constexpr double negligible = 1e-12;
  std::vector<std::pair<double, double>> sorted;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (weights[i] > negligible) sorted.emplace_back(values[i], weights[i]);
  }
  std::ranges::sort(sorted);
  double below = 0;
  std::pair last{sorted[0].first, 0.0};  // a value and its level
  for (std::size_t i = 0; i < sorted.size();) {
    const double value = sorted[i].first;
    double own = 0;
    for (; i < sorted.size() && sorted[i].first == value; ++i) own += sorted[i].second;
    const double middle = below + own / 2;
    if (middle >= level)
      return std::lerp(last.first, value, (level - last.second) / (middle - last.second));
    below += own;
    last = {value, middle};
  }
  return last.first;
}

}  // namespace kriga::impl
