#include "model/link.hpp"

#include <array>
#include <limits>

#include "numerics/weights.hpp"

namespace kriga::impl {
namespace {

// log E Φ(z/s) = log Φ(mean/√(variance + s²))
LogCurve scaled_probit(double mean, double variance, double square_scale) {
  const double precision = 1 / (variance + square_scale);
  const double root = std::sqrt(precision);
  const LogCurve curve = log_normal_cdf(mean * root);
  return {curve.value, curve.slope * root, curve.curvature * precision};
}

LogCurve averaged_probit(double mean, double variance) { return scaled_probit(mean, variance, 1); }

// −log(1 + e⁻ᶻ)
LogCurve logit(double z) {
  const double e = std::exp(-std::abs(z));
  const double curvature = e / ((1 + e) * (1 + e));
  return {std::min(z, 0.0) - std::log1p(e), (z < 0 ? 1 : e) / (1 + e), curvature,
          -curvature * std::copysign((1 - e) / (1 + e), z)};
}

// The logistic function is E Φ(z/s), where s/2 has Kolmogorov's distribution (Andrews and Mallows
// 1974). This is the trapezoid rule in log s. Unlike Gauss–Hermite in z, it serves any variance.
struct ScaleRule {
  static constexpr int size = 18;
  std::array<double, size> square_scales{};
  std::array<double, size> log_weights{};

  ScaleRule() noexcept {
    constexpr double least = 0.44;
    constexpr double step = 0.17;
    constexpr int terms = 40;
    for (int i = 0; i < size; ++i) {
      const double square = square_scales.at(i) = std::pow(least * std::exp(i * step), 2);
      double sum = 0;  // Σ (−1)ᵏ⁻¹ k² exp(−k²s²/2)
      for (int k = terms; k > 0; --k) sum = k * k * std::exp(-k * k * square / 2) - sum;
      log_weights.at(i) = std::log(2 * step * square * sum);
    }
  }
};
const ScaleRule scale_rule;

// The far tail is reflected by p(z) = eᶻ p(−z), so that its relative error is as small.
LogCurve averaged_logit(double mean, double variance) {
  const bool reflected = mean < -variance / 2;
  const double centre = reflected ? -mean - variance : mean;
  std::array<LogCurve, ScaleRule::size> parts;
  std::array<double, ScaleRule::size> shares = scale_rule.log_weights;
  for (std::size_t k = 0; k < parts.size(); ++k) {
    parts[k] = scaled_probit(centre, variance, scale_rule.square_scales[k]);
    shares[k] += parts[k].value;
  }
  LogCurve all{std::min(normalize_logs(shares), 0.0)};
  for (std::size_t k = 0; k < parts.size(); ++k) all.slope += shares[k] * parts[k].slope;
  for (std::size_t k = 0; k < parts.size(); ++k)
    all.curvature += shares[k] * (parts[k].curvature - std::pow(parts[k].slope - all.slope, 2));
  return reflected ? LogCurve{mean + variance / 2 + all.value, 1 - all.slope, all.curvature} : all;
}

constexpr std::array table{
    Link{"probit", log_normal_cdf, averaged_probit, 1},
    Link{"logit", logit, averaged_logit, 1.702 * 1.702},
};

}  // namespace

std::span<const Link> links() { return table; }

double Link::log_probability(double y, const NormalMixture& f) const {
  LogMean mean;
  for (std::size_t c = 0; c < f.weights.size(); ++c)
    mean.add(f.weights[c], averaged(y * f.means[c], f.variances[c]).value);
  return std::min(mean.value(), 0.0);
}

double Link::probability(const NormalMixture& f) const {
  using Limits = std::numeric_limits<double>;
  return std::clamp(std::exp(log_probability(1, f)), Limits::min(), 1 - Limits::epsilon() / 2);
}

}  // namespace kriga::impl
