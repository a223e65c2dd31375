#include "numerics/normal.hpp"

#include <boost/math/special_functions/erf.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <limits>
#include <numeric>

namespace kriga::impl {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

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

// Summed relative to the largest term so far, so that nothing underflows.
double NormalMixture::log_density(double y) const {
  constexpr double lowest = std::numeric_limits<double>::lowest();
  double top = lowest;
  double sum = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const double own =
        std::max(normal_log_density(y - means[i], resolvable(variances[i], means[i])), lowest);
    sum =
        own > top ? sum * std::exp(top - own) + weights[i] : sum + weights[i] * std::exp(own - top);
    top = std::max(top, own);
  }
  return top + std::log(sum);
}

}  // namespace kriga::impl
