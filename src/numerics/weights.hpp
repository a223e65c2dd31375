// Weighted samples. Weights are not negative, and sum to one.
#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "core/matrix.hpp"

namespace kriga::impl {

// Turns logarithms into weights, and returns the log of their sum. If that is −∞ they become 0.
double normalize_logs(Span logs);

// log Σ w eˣ, summed relative to the largest term so far, so that nothing underflows.
class LogMean {
 public:
  void add(double weight, double log) {
    log = std::max(log, std::numeric_limits<double>::lowest());
    sum_ = log > top_ ? sum_ * std::exp(top_ - log) + weight : sum_ + weight * std::exp(log - top_);
    top_ = std::max(top_, log);
  }
  [[nodiscard]] double value() const { return top_ + std::log(sum_); }

 private:
  double top_ = std::numeric_limits<double>::lowest();
  double sum_ = 0;
};

// 1/Σ w² (Kish).
double effective_size(ConstSpan weights);

// Systematic resampling: the indices found at (k + offset)/count of the mass, for an offset in
// (0, 1). Each index comes within one of count · weight times.
std::vector<Index> resample(ConstSpan weights, Index count, double offset);

// Σ wᵢ · row i, for contiguous rows.
Vector weighted_rows(ConstSpan rows, ConstSpan weights);

// Each distinct value stands at the middle of its weight, with straight lines between them.
double weighted_quantile(ConstSpan values, ConstSpan weights, double level);

}  // namespace kriga::impl
