#include "numerics/normal.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Normal, QuantilesOfOneComponentMatchTheTables) {
  const Vector weight{1};
  const Vector mean{10};
  const Vector variance{4};
  const impl::NormalMixture one{weight, mean, variance};
  EXPECT_NEAR(one.quantile(0.975), 10 + 2 * 1.959963984540054, 1e-13);
  EXPECT_NEAR(one.quantile(1e-9), 10 - 2 * 5.997807015007687, 1e-12);
}

TEST(Normal, QuantilesInvertTheMixturesDistribution) {
  const Vector weights{0.25, 0.75};
  const Vector means{-3, 2};
  const Vector variances{0.25, 4};
  for (const double level : {1e-12, 0.025, 0.25, 0.5, 0.975}) {
    const double y = impl::NormalMixture{weights, means, variances}.quantile(level);
    const double below =
        0.25 * impl::normal_cdf((y + 3) / 0.5) + 0.75 * impl::normal_cdf((y - 2) / 2);
    EXPECT_NEAR(below / level, 1, 1e-12);
  }
}

TEST(Normal, PointMassesAndFarTailsStayFinite) {
  const Vector weights{0.5, 0.5};
  const Vector means{0, 1};
  const Vector none{0, 0};
  const Vector unit{1, 1};
  const impl::NormalMixture points{weights, means, none};
  EXPECT_NEAR(points.quantile(0.7), 1, 1e-12);
  EXPECT_TRUE(std::isfinite(points.log_density(0)));
  EXPECT_TRUE(std::isfinite(points.log_density(1e100)));
  const impl::NormalMixture wide{weights, means, unit};
  EXPECT_NEAR(wide.log_density(101), std::log(0.5) - 5000 - 0.9189385332046727, 1e-9);
}

}  // namespace
}  // namespace kriga::test
