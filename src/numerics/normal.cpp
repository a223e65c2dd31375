#include "numerics/normal.hpp"

#include <boost/math/special_functions/erf.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <limits>
#include <numeric>

#include "numerics/weights.hpp"

namespace kriga::impl {
namespace {

// A variance is known no better than the square of the last place of its mean.
double resolvable(double variance, double mean) {
  const double ulp = mean * std::numeric_limits<double>::epsilon();
  return std::max({variance, ulp * ulp, std::numeric_limits<double>::min()});
}

}  // namespace

double normal_quantile(double level) {
  using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * level, InDouble());
}

// With r = φ/Φ and c = z + r, the slope is r and the curvature r c. In the lower tail that sum
// cancels, so c comes from Laplace's continued fraction 1/(t + 2/(t + 3/(t + …))), t = −z.
LogCurve log_normal_cdf(double z) {
  constexpr double tail = -6;
  constexpr int depth = 24;
  if (z < tail) {
    double rest = 0;
    for (int k = depth; k > 2; --k) rest = k / (rest - z);
    const double second = 2 / (rest - z);
    const double c = 1 / (second - z);
    const double r = c - z;
    return {-(z * z + log_two_pi) / 2 - std::log(r), r, r * c,
            r * c * c * second * (second - rest)};
  }
  const double beyond = normal_cdf(-std::abs(z));
  const double r = normal_density(z) / (z < 0 ? beyond : 1 - beyond);
  const double c = z + r;
  return {z < 0 ? std::log(beyond) : std::log1p(-beyond), r, r * c, r * (1 - c * r) - r * c * c};
}

double NormalMixture::mean() const {
  return std::inner_product(weights.begin(), weights.end(), means.begin(), 0.0);
}

double NormalMixture::variance() const {
  const double centre = mean();
  double sum = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    sum += weights[i] * (variances[i] + (means[i] - centre) * (means[i] - centre));
  }
  return sum;
}

// The components' own quantiles bracket the mixture's.
double NormalMixture::quantile(double level) const {
  const double z = normal_quantile(level);
  double low = infinity;
  double high = -infinity;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double own = means[i] + z * std::sqrt(variances[i]);
    low = std::min(low, own);
    high = std::max(high, own);
  }
  if (low == high) return low;
  const double side = level < 0.5 ? 1 : -1;  // sums the smaller tail, which keeps its digits
  const auto excess = [&](double y) {
    double tail = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const double sd = std::sqrt(resolvable(variances[i], means[i]));
      tail += weights[i] * normal_cdf(side * (y - means[i]) / sd);
    }
    return side * (tail - std::min(level, 1 - level));
  };
  if (excess(low) >= 0) return low;
  if (excess(high) <= 0) return high;
  std::uintmax_t steps = 200;
  const boost::math::tools::eps_tolerance<double> to_the_last_bits;
  return boost::math::tools::toms748_solve(excess, low, high, to_the_last_bits, steps).second;
}

double NormalMixture::log_density(double y) const {
  LogMean mean;
  for (std::size_t i = 0; i < weights.size(); ++i)
    mean.add(weights[i], normal_log_density(y - means[i], resolvable(variances[i], means[i])));
  return mean.value();
}

}  // namespace kriga::impl
