#include "numerics/weights.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Weights, LogsOfAnySizeAreNormalised) {
  Vector logs{-5000, -5000 + std::log(3), -HUGE_VAL};
  EXPECT_NEAR(impl::normalize_logs(logs), -5000 + std::log(4), 1e-11);
  EXPECT_THAT(logs, near({0.25, 0.75, 0}, 1e-12));
  Vector none{-HUGE_VAL};
  EXPECT_EQ(impl::normalize_logs(none), -HUGE_VAL);
}

TEST(Weights, ResamplingGivesEachItsShare) {
  EXPECT_THAT(impl::resample(Vector{0.5, 0, 0.2, 0.3}, 4, 0.5), ElementsAre(0, 0, 2, 3));
}

TEST(Weights, QuantilesInterpolateBetweenDistinctValues) {
  const Vector values{3, 1, 3, 99};
  const Vector weights{0.25, 0.5, 0.25, 0};
  const auto at = [&](double level) { return impl::weighted_quantile(values, weights, level); };
  EXPECT_THAT((Vector{at(0.01), at(0.5), at(0.625), at(0.99)}), near({1, 2, 2.5, 3}, 1e-15));
}

}  // namespace
}  // namespace kriga::test
