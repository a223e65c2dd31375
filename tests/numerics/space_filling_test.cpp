#include <set>

#include "support/design.hpp"

namespace kriga::test {
namespace {

// The number of boxes of a rows × columns grid on inputs a and b that hold a point.
std::size_t boxes(const Vector& x, Index d, Index a, Index b, int rows, int columns) {
  std::set<std::pair<double, double>> held;
  for (std::size_t i = 0; i < x.size(); i += d)
    held.emplace(std::floor(x[i + a] * rows), std::floor(x[i + b] * columns));
  return held.size();
}

TEST(SpaceFilling, SobolPointsAreANetThatGrows) {
  const Vector x = sobol(256, 40, 3);
  for (int rows = 1; rows <= 256; rows *= 2) EXPECT_EQ(boxes(x, 40, 0, 1, rows, 256 / rows), 256);
  for (Index j = 0; j < 40; ++j) EXPECT_EQ(boxes(x, 40, j, j, 256, 1), 256);
  EXPECT_EQ(sobol(100, 40, 3), Vector(x.begin(), x.begin() + 4000));
  EXPECT_THAT(x, ::testing::Each(AllOf(::testing::Gt(0), ::testing::Lt(1))));
}

// ∫ Π 2xⱼ = 1, and random points would miss by 0.046.
TEST(SpaceFilling, SobolEstimatesAreUnbiasedAndClose) {
  double bias = 0;
  double square = 0;
  for (int seed = 0; seed < 100; ++seed) {
    const Vector x = sobol(1024, 4, seed);
    double miss = -1;
    for (std::size_t i = 0; i < x.size(); i += 4)
      miss += 16 * x[i] * x[i + 1] * x[i + 2] * x[i + 3] / 1024;
    bias += miss / 100;
    square += miss * miss / 100;
  }
  EXPECT_THAT(std::sqrt(square), AllOf(::testing::Gt(1e-5), ::testing::Lt(0.004)));
  EXPECT_LT(std::abs(bias), 0.3 * std::sqrt(square));
}

// The best designs of 10 and 20 points in the plane keep √10 and √18 cells apart (van Dam et al.
// 2007).
TEST(SpaceFilling, HypercubesAreLatinAndNearTheBestKnown) {
  EXPECT_GE(10 * nearest(latin_hypercube(10, 2), 2), std::sqrt(8) - 1e-9);
  EXPECT_GE(20 * nearest(latin_hypercube(20, 2), 2), std::sqrt(13) - 1e-9);
  for (const int n : {0, 1, 2, 3, 150}) {
    const Vector x = latin_hypercube(n, 5, 1);
    for (Index j = 0; j < 5; ++j) EXPECT_EQ(boxes(x, 5, j, j, n, 1), n);
  }
  EXPECT_GT(nearest(latin_hypercube(128, 5, 1), 5), 1.6 * nearest(sobol(128, 5, 1), 5));
  EXPECT_NE(latin_hypercube(9, 3, 1), latin_hypercube(9, 3, 2));
}

TEST(SpaceFilling, SizesBeyondTheLimitsAreRefused) {
  EXPECT_EQ(sobol(2, 3667).size(), 2 * 3667);
  EXPECT_THAT(message_of([] { sobol(2, 3668); }), HasSubstr("d is 3668"));
  EXPECT_THAT(message_of([] { sobol(-1, 2); }), HasSubstr("n is -1"));
  EXPECT_THAT(message_of([] { sobol(INT64_MAX, 2); }), HasSubstr("memory"));
  EXPECT_THAT(message_of([] { latin_hypercube(100'000, 2); }), HasSubstr("Sobol"));
}

}  // namespace
}  // namespace kriga::test
