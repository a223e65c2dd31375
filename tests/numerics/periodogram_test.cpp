#include "numerics/periodogram.hpp"

#include <numbers>

#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Periodogram, FindsAPeriodUnderATrendAtUnevenTimes) {
  const Vector x = uniform(200, 1, 1000, 1040);
  Vector y = normal(200, 2);
  for (int i = 0; i < 200; ++i) y[i] += 5 * x[i] + 2 * std::sin(2 * std::numbers::pi * x[i] / 1.7);
  EXPECT_NEAR(impl::dominant_period(x, y, 0.4, 40), 1.7, 0.01);
}

}  // namespace
}  // namespace kriga::test
