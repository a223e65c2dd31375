// The normal distribution and mixtures of it, in one dimension.
#pragma once

#include <cmath>
#include <numbers>

#include "core/matrix.hpp"

namespace kriga::impl {

inline constexpr double log_two_pi = 1.8378770664093454836;

inline double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

double normal_quantile(double level);

inline double normal_density(double z) { return std::exp(-(z * z + log_two_pi) / 2); }

inline double normal_log_density(double residual, double variance) {
  return -(residual * residual / variance + std::log(variance) + log_two_pi) / 2;
}

struct Normal {
  double mean;
  double variance;
};

// A concave function at a point.
struct LogCurve {
  double value = 0;
  double slope = 0;
  double curvature = 0;  // minus the second derivative
  double twist = 0;      // the slope of the curvature
};

// log Φ(z), which keeps its digits in both tails.
LogCurve log_normal_cdf(double z);

// Σ wᵢ N(μᵢ, σᵢ²), with weights that sum to one.
struct NormalMixture {
  ConstSpan weights;
  ConstSpan means;
  ConstSpan variances;

  [[nodiscard]] double mean() const;
  [[nodiscard]] double variance() const;
  [[nodiscard]] double quantile(double level) const;  // 0 < level < 1
  [[nodiscard]] double log_density(double y) const;   // finite for a point mass too
};

}  // namespace kriga::impl
