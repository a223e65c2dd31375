#include "model/link.hpp"

#include "support/labels.hpp"

namespace kriga::test {
namespace {

TEST(Link, DerivativesAreThoseOfTheValue) {
  for (const impl::Link& link : impl::links()) {
    for (const double z : {-60.0, -31.0, -8.0, -5.1, -1.0, 0.0, 0.3, 4.0, 9.0}) {
      const auto slope = [&](double impl::LogCurve::* part) {
        return differences([&](const Vector& at) { return link.at(at[0]).*part; }, {z}, 1e-3)[0];
      };
      const impl::LogCurve curve = link.at(z);
      EXPECT_NEAR(curve.value, static_cast<double>(std::log(likelihood(link.name, z))), 1e-12);
      EXPECT_NEAR(curve.slope, slope(&impl::LogCurve::value), 1e-7) << link.name << z;
      EXPECT_NEAR(curve.curvature, -slope(&impl::LogCurve::slope), 1e-8) << link.name << z;
      EXPECT_NEAR(curve.twist, slope(&impl::LogCurve::curvature), 1e-8) << link.name << z;
    }
  }
}

TEST(Link, AveragesGiveTheTiltedMoments) {
  for (const impl::Link& link : impl::links()) {
    for (const double variance : {0.01, 1.0, 30.0, 1e4}) {
      for (const double mean : {-45.0, -6.0, -0.5, 0.0, 2.0, 12.0}) {
        const Tilted truth(link.name, 1, mean, variance, 50);
        const impl::LogCurve curve = link.averaged(mean, variance);
        SCOPED_TRACE(impl::cat(link.name, " ", mean, " ", variance));
        EXPECT_NEAR(curve.value, static_cast<double>(std::log(truth.mass)), 1e-7);
        EXPECT_NEAR(curve.slope, static_cast<double>(truth.mean - mean) / variance, 1e-7);
        EXPECT_NEAR(curve.curvature * variance, 1 - static_cast<double>(truth.variance) / variance,
                    1e-6);
      }
    }
  }
}

// log Φ(z) = −z²/2 − log(−z √(2π)) − 1/z² + …
TEST(Link, TailsKeepTheirDigits) {
  const impl::Link& probit = impl::links()[0];
  for (const double z : {-1e3, -1e6, -1e100}) {
    const impl::LogCurve curve = probit.at(z);
    EXPECT_DOUBLE_EQ(curve.value, -z * z / 2 - std::log(-z) - impl::log_two_pi / 2 - 1 / (z * z));
    EXPECT_NEAR(curve.slope / -z, 1 + 1 / (z * z), 1e-11);
    EXPECT_NEAR(curve.curvature, 1 - 1 / (z * z), 1e-11);
    EXPECT_NEAR(impl::links()[1].averaged(z, 4).value / (z + 2), 1, 1e-9);
  }
  const Vector one{1};
  for (const impl::Link& link : impl::links()) {
    EXPECT_GT(link.probability({one, Vector{-1e9}, one}), 0);
    EXPECT_LT(link.probability({one, Vector{1e9}, one}), 1);
  }
}

}  // namespace
}  // namespace kriga::test
