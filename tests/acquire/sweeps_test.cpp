#include "acquire/sweeps.hpp"

#include <boost/math/special_functions/owens_t.hpp>

#include "numerics/normal.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

using impl::band_height;

TEST(Sweeps, ProductsAndLogsAreThePlainOnes) {
  const impl::Matrix a = random_matrix(band_height, 5, 1);
  const Vector x = uniform(5, 2);
  const Vector u = uniform(band_height, 3, 0, 1);
  Vector down(band_height);
  Vector across(4);
  Vector rest(band_height, 2);
  Vector logs;
  for (Index i = 0; i < band_height; ++i) {
    logs.push_back(0.5 * std::log1p(1e-9 * u[i]));
    for (Index j = 0; j < 5; ++j) {
      down[i] += a(i, j) * x[j];
      rest[i] = std::max(rest[i] - a(i, j) * a(i, j), 0.0);
      if (j < 4) across[j] += a(i, j) * u[i];
    }
  }
  with_each_instruction_set([&] {
    Vector y(band_height);
    Vector v(4);
    impl::add_products(a, false, x, y, u, v);
    EXPECT_THAT(y, near(down, 1e-14));
    EXPECT_THAT(v, near(across, 1e-14));
    Vector mean(band_height);
    Vector variance(band_height, 2);
    impl::take_in(a, x, mean, variance);
    EXPECT_THAT(mean, near(down, 1e-14));
    EXPECT_THAT(variance, near(rest, 1e-14));
    Vector sums(band_height);
    impl::add_log1p(0.5, 1e-9, u, sums);
    EXPECT_THAT(sums, near(logs, 1e-23));
  });
}

// Owen (1956)
double bivariate_cdf(double a, double b, double rho) {
  const auto part = [&](double h, double k) {
    return impl::normal_cdf(h) / 2 -
           boost::math::owens_t(h, (k / h - rho) / std::sqrt(1 - rho * rho));
  };
  return part(a, b) + part(b, a) - (a * b < 0 ? 0.5 : 0);
}

TEST(Sweeps, CoincidencesAreOrthantProbabilities) {
  const Vector ones(band_height, 1);
  const Vector z = uniform(band_height, 1, -3, 3);
  Vector p;
  for (const double value : z) p.push_back(impl::normal_cdf(value));
  for (const auto& [rho, tolerance] :
       {std::pair{-0.6, 1e-9}, {0.01, 1e-14}, {0.9, 2e-6}, {0.9999, 1e-3}}) {
    const impl::Matrix covariance(band_height, band_height);
    fill(covariance, rho);
    Vector expected;
    for (const double b : z) {
      for (const double a : z) expected.push_back(bivariate_cdf(a, b, rho));
    }
    const auto right = near(expected, tolerance);
    with_each_instruction_set([&] {
      const impl::Matrix both(band_height, band_height);
      impl::add_coincidence(1, covariance, {ones, z, p}, {ones, z, p}, both);
      EXPECT_THAT(entries(both), right);
    });
  }
}

}  // namespace
}  // namespace kriga::test
