#include "acquire/merit.hpp"

#include <cmath>

#include "numerics/weights.hpp"
#include "optimize/roots.hpp"

namespace kriga::impl {
namespace {

struct Partials {
  double value;
  double by_mean;
  double by_variance;
};

// log Σ w exp(term(c, mean, variance))
template <class Term>
Functional log_mixture(Term term) {
  return [term](const NormalMixture& f, Span by_mean, Span by_variance) {
    const auto at = [&](std::size_t c) {
      return term(c, f.means[c], std::max(f.variances[c], 1e-250));
    };
    const bool alone = f.weights.size() == 1;
    LogMean mean;
    for (std::size_t c = 0; !alone && c < f.weights.size(); ++c)
      mean.add(f.weights[c], at(c).value);
    const Partials first = at(0);
    const double value = alone ? first.value : mean.value();
    for (std::size_t c = 0; c < by_mean.size(); ++c) {
      const Partials own = c == 0 ? first : at(c);
      const double share = f.weights[c] * std::exp(own.value - value);
      by_mean[c] = share * own.by_mean;
      by_variance[c] = share * own.by_variance;
    }
    return value;
  };
}

// log Φ((bound − sign · mean)/sd)
Partials log_below(double bound, double sign, double mean, double variance) {
  const double sd = std::sqrt(variance);
  const double z = (bound - sign * mean) / sd;
  const LogCurve curve = log_normal_cdf(z);
  return {curve.value, -sign * curve.slope / sd, -curve.slope * z / (2 * variance)};
}

// log(1 + eᶻ), then its log, and that one's slope.
LogCurve log_softplus(double z) {
  if (z < -30) return {z, 1};
  const double plus = std::max(z, 0.0) + std::log1p(std::exp(-std::abs(z)));
  return {std::log(plus), 1 / ((1 + std::exp(-z)) * plus)};
}

}  // namespace

// E max(z + ε, 0) = Φ (z + r), with r = φ/Φ. In the tail the sum cancels, but r (z + r) is the
// curvature of log Φ, which is known to full precision.
LogCurve log_improvement(double z) {
  const LogCurve cdf = log_normal_cdf(z);
  const double excess = z < 0 ? cdf.curvature / cdf.slope : z + cdf.slope;
  return {cdf.value + std::log(excess), 1 / excess};
}

// A reading moves the mean by a normal amount of sd s = v/√(v + noise). It is that mean which has
// to improve, so a point that is already well known gains nothing from its noise.
Functional log_expected_improvement(Incumbent incumbent, double daring) {
  return log_mixture(
      [best = std::move(incumbent), daring](std::size_t c, double mean, double variance) {
        const double s = daring * variance / std::sqrt(variance + best.noises[c]);
        const double z = best.sign * (best.values[c] - mean) / s;
        const LogCurve curve = log_improvement(z);
        return Partials{std::log(s) + curve.value, -best.sign * curve.slope / s,
                        (1 - z * curve.slope) * (1 / variance - 0.5 / (variance + best.noises[c]))};
      });
}

Functional log_probability_of_improvement(Incumbent incumbent) {
  return log_mixture([best = std::move(incumbent)](std::size_t c, double mean, double variance) {
    return log_below(best.sign * best.values[c], best.sign, mean, variance);
  });
}

// The quantile q solves Σ w Φ((q − μ)/σ) = level, which gives its derivatives.
Functional log_confidence_bound(const Incumbent& incumbent, double sds, double unit) {
  return [sign = incumbent.sign, best = incumbent.values[0], sds, unit](
             const NormalMixture& f, Span by_mean, Span by_variance) {
    const double q = confidence_bound(f, -sign * sds);
    const LogCurve curve = log_softplus(sign * (best - q) / unit);
    for (std::size_t c = 0; c < by_mean.size(); ++c)
      by_mean[c] = std::log(f.weights[c]) + normal_log_density(q - f.means[c], f.variances[c]);
    if (!by_mean.empty()) normalize_logs(by_mean);
    for (std::size_t c = 0; c < by_mean.size(); ++c) {
      by_mean[c] *= -sign * curve.slope / unit;
      by_variance[c] = by_mean[c] * (q - f.means[c]) / (2 * f.variances[c]);
    }
    return curve.value;
  };
}

// The bound of Moss et al. (2021), which holds under noise: −½ log(1 − ρ² κ), where ρ² is f's share
// of a reading's variance, and κ is the share of f's that the optimum's value cuts off.
Functional log_max_value_information(Incumbent incumbent, std::vector<Vector> optima) {
  return log_mixture([best = std::move(incumbent), optima = std::move(optima)](
                         std::size_t c, double mean, double variance) {
    const double sd = std::sqrt(variance);
    const double share = variance / (variance + best.noises[c]);
    Partials sum{1e-300, 0, 0};
    for (const double optimum : optima[c]) {
      const double z = best.sign * (mean - optimum) / sd;
      const LogCurve curve = log_normal_cdf(z);
      const double cut = std::min(share * curve.curvature, 1 - 1e-12);
      sum.value -= std::log1p(-cut) / 2;
      sum.by_mean += best.sign * share * curve.twist / sd / (2 - 2 * cut);
      sum.by_variance +=
          (cut * (1 - share) - share * curve.twist * z / 2) / variance / (2 - 2 * cut);
    }
    return Partials{std::log(sum.value / static_cast<double>(optima[c].size())),
                    sum.by_mean / sum.value, sum.by_variance / sum.value};
  });
}

std::vector<Vector> likely_optima(const Posterior& posterior, ConstView x, ConstSpan log_feasible,
                                  const Incumbent& incumbent) {
  std::vector<Vector> optima(posterior.size());
  const Matrix means(posterior.size(), x.rows);
  const Matrix variances(posterior.size(), x.rows);
  predict_components(posterior, x, means, variances);
  for (Index c = 0; c < posterior.size(); ++c) {
    double sd = 0;
    for (Index i = 0; i < x.rows; ++i) sd = std::max(sd, std::sqrt(variances(c, i)));
    const double best = incumbent.sign * incumbent.values[c];
    for (const double level : {0.1, 0.3, 0.5, 0.7, 0.9}) {
      const auto excess = [&](double z) {  // of log P(every value is worse than best + z sd)
        double sum = -std::log(level);
        for (Index i = 0; i < x.rows; ++i) {
          const double better =
              log_below(best + z * sd, incumbent.sign, means(c, i), variances(c, i)).value;
          sum += std::log1p(-std::min(std::exp(log_feasible[i] + better), 1 - 1e-9));
        }
        return sum;
      };
      const std::optional<Bracket> bracket = bracket_root(excess, 0, 1);
      const double z = bracket ? narrow(excess, *bracket, 1e-2).middle() : 0;
      const double margin = 3 * std::sqrt(incumbent.noises[c]) + 1e-4 * sd;
      optima[c].push_back(incumbent.sign * (best + std::min(z * sd, -margin)));
    }
  }
  return optima;
}

Functional log_variance() {
  return log_mixture([](std::size_t /*c*/, double /*mean*/, double variance) {
    return Partials{std::log(variance), 0, 1 / variance};
  });
}

Functional to_the(double power, Functional merit) {
  return [power, merit = std::move(merit)](const NormalMixture& f, Span by_mean, Span by_variance) {
    const double value = merit(f, by_mean, by_variance);
    scale(power, as_row(by_mean));
    scale(power, as_row(by_variance));
    return power * value;
  };
}

// Φ(b) − Φ(a), reflected so that both lie in the tail that keeps its digits.
Functional log_probability_within(double low, double high) {
  return log_mixture([low, high](std::size_t /*c*/, double mean, double variance) {
    if (std::isinf(low) && std::isinf(high)) return Partials{0, 0, 0};
    const bool reflected = high - mean > mean - low;
    const double sign = reflected ? -1 : 1;
    const Partials outer = log_below(reflected ? -low : high, sign, mean, variance);
    if (std::isinf(high - low)) return outer;
    const Partials inner = log_below(reflected ? -high : low, sign, mean, variance);
    const double lost = std::min(std::exp(inner.value - outer.value), 1 - 1e-15);
    return Partials{outer.value + std::log1p(-lost),
                    (outer.by_mean - lost * inner.by_mean) / (1 - lost),
                    (outer.by_variance - lost * inner.by_variance) / (1 - lost)};
  });
}

}  // namespace kriga::impl
