#include "core/text.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Text, NumbersReadBackExactly) {
  for (const double value : uniform(100, 1, -1e-3, 1e5))
    EXPECT_EQ(std::stod(impl::cat(value)), value);
  EXPECT_EQ(impl::cat("x = ", 0.1, ", n = ", 3), "x = 0.1, n = 3");
}

TEST(Text, OffersTheNearestName) {
  const std::vector<std::string_view> known{"se", "rq", "matern32", "matern52", "noise_variance"};
  EXPECT_THAT(impl::unknown("kernel", "matren52", known), HasSubstr("mean 'matern52'"));
  EXPECT_THAT(impl::unknown("kernel", "matern25", known), HasSubstr("mean 'matern52'"));
  EXPECT_THAT(impl::unknown("kernel", "noise", known), HasSubstr("mean 'noise_variance'"));
  EXPECT_LT(impl::unknown("kernel", std::string(1'000'000, 'x'), known).size(), 200);
}

}  // namespace
}  // namespace kriga::test
