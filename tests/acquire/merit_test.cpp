#include "acquire/merit.hpp"

#include "acquire/thompson.hpp"
#include "support/mixture.hpp"

namespace kriga::test {
namespace {

using impl::Functional;
using impl::Incumbent;

double at(const Functional& merit, double mean, double variance) {
  return merit({Vector{1}, Vector{mean}, Vector{variance}}, {}, {});
}

TEST(Merit, ExpectedImprovementKeepsItsDigits) {
  const Functional merit = impl::log_expected_improvement({1, {0}, {0}}, 1);
  EXPECT_NEAR(at(merit, 40, 1), -808.2986, 1e-4);
  EXPECT_NEAR(at(merit, 41, 1), -848.8479, 1e-4);
  EXPECT_NEAR(std::exp(at(merit, 0, 0.01)), 0.039894, 1e-6);
  EXPECT_NEAR(at(merit, 1e6, 1) / -5e11, 1, 1e-10);
  EXPECT_NEAR(at(merit, -1e6, 1), std::log(1e6), 1e-12);
  EXPECT_NEAR(at(impl::log_probability_within(40, 41), 0, 1), -804.6084, 1e-4);
}

TEST(Merit, MixturesMatchQuadrature) {
  const Vector weights{0.3, 0.7};
  const Vector means{0.2, -0.5};
  const Vector variances{0.04, 1.5};
  const Incumbent best{-1, {0.3, 0.1}, {0.1, 0.5}};
  // Σ w E g(c, f), by the midpoint rule
  const auto expect = [&](const auto& g) {
    double sum = 0;
    for (int k = -80'000; k < 80'000; ++k) {
      const double z = (k + 0.5) / 10'000;
      for (const int c : {0, 1})
        sum += weights[c] * impl::normal_density(z) * g(c, means[c] + std::sqrt(variances[c]) * z) /
               10'000;
    }
    return sum;
  };
  const auto value = [&](const Functional& merit) {
    return std::exp(merit({weights, means, variances}, {}, {}));
  };
  const auto gain = [&](int c,
                        double f) {  // the reading's deviation, times the share that the mean takes
    const double total = variances[c] + best.noises[c];
    return std::max(means[c] +
                        (f - means[c]) * std::sqrt(total / variances[c]) * variances[c] / total -
                        best.values[c],
                    0.0);
  };
  EXPECT_NEAR(value(impl::log_expected_improvement(best, 1)), expect(gain), 1e-7);
  EXPECT_NEAR(value(impl::log_probability_of_improvement(best)),
              expect([&](int c, double f) { return f > best.values[c]; }), 1e-4);
  EXPECT_NEAR(value(impl::log_probability_within(-1, 0.25)),
              expect([](int, double f) { return f > -1 && f < 0.25; }), 1e-4);
  const double bound =
      best.values[0] + std::log(std::expm1(value(impl::log_confidence_bound(best, 2, 1))));
  EXPECT_NEAR(expect([&](int, double f) { return f < bound; }), 0.97725, 1e-4);

  double information = 0;  // by the variance of a reading, once f is known to lie below 0.6
  for (const int c : {0, 1}) {
    const auto moment = [&](int power) {
      return expect(
          [&](int own, double f) { return own == c && f < 0.6 ? std::pow(f, power) : 0; });
    };
    const double left = moment(2) / moment(0) - std::pow(moment(1) / moment(0), 2);
    information +=
        weights[c] * std::log((variances[c] + best.noises[c]) / (left + best.noises[c])) / 2;
  }
  EXPECT_NEAR(value(impl::log_max_value_information(best, {{0.6}, {0.6}})), information, 1e-4);
}

TEST(Merit, GradientsMatchDifferences) {
  const TwoComponents two;
  for (const double sign : {1, -1}) {
    const Incumbent best{sign, {-0.3 * sign, -0.1 * sign}, {0.01, 0.2}};
    const impl::Matrix grid = random_matrix(30, 1, 1);
    for (const Functional& merit :
         {impl::log_expected_improvement(best, 1.5), impl::log_probability_of_improvement(best),
          impl::log_confidence_bound(best, 2, 0.1),
          impl::log_max_value_information(
              best, impl::likely_optima(two.posterior, grid, Vector(30), best)),
          impl::to_the(3, impl::log_probability_within(-0.2, 0.4)),
          impl::log_probability_within(sign, HUGE_VAL)}) {
      for (const double x : {-1.2, -0.3, 0.45}) {
        Vector slope(1);
        const auto value = [&](const Vector& point, impl::View gradient = {}) {
          double sum = 0;
          impl::add_functional(two.posterior, impl::as_row(point), merit, {&sum, 1}, gradient);
          return sum;
        };
        value({x}, impl::as_column(slope));
        EXPECT_THAT(slope, near(differences(value, {x}), 1e-5 * (1 + std::abs(slope[0]))));
      }
    }
  }
}

TEST(Merit, DrawnFunctionsHaveTheMixturesMoments) {
  const TwoComponents two;
  const impl::Matrix grid(16, 1);
  for (Index i = 0; i < 16; ++i) grid(i, 0) = 0.5 + 0.07 * static_cast<double>(i);
  const double x = 1.235;
  Vector moments(2);
  for (Index seed = 0; seed < 2000; ++seed) {
    double f = 0;
    impl::predict(impl::drawn_function(two.posterior, grid, seed), {&x, 1, 1},
                  impl::Quantity::latent, {&f});
    moments[0] += f / 2000;
    moments[1] += std::pow(f - two.mean(x), 2) / 2000;
  }
  EXPECT_THAT(moments, near({two.mean(x), two.covariance(x, x)}, 0.06));
}

}  // namespace
}  // namespace kriga::test
