#include "optimize/projection.hpp"

#include <array>
#include <numeric>

#include "support/support.hpp"

namespace kriga::test {
namespace {

impl::Box wedge() {
  return {{0, 0, 0},
          {1, 1, 1},
          {{{1, 1, 1}, 1, 1}, {{1, -2, 0}, -HUGE_VAL, 0.1}, {{0, 1, -1}, -0.3, 0.5}}};
}

// No valid point lies at an acute angle to the step.
TEST(Projection, IsTheNearestValidPointAndASearchFindsItToo) {
  const impl::Box box = wedge();
  for (unsigned seed = 0; seed < 30; ++seed) {
    const Vector from = uniform(3, seed, -1, 2);
    Vector x = from;
    ASSERT_TRUE(impl::project(box, x, 1e-13));
    for (int k = 0; k < 441; ++k) {
      Vector other{(k % 21) / 20.0, std::floor(k / 21.0) / 20};
      other.push_back(1 - other[0] - other[1]);
      if (other[2] < 0 || impl::violation(box.slabs, other) > 1e-15) continue;
      double angle = 0;
      for (int j = 0; j < 3; ++j) angle += (from[j] - x[j]) * (other[j] - x[j]);
      ASSERT_LE(angle, 1e-5);
    }
    const auto distance = [&](ConstSpan at, impl::Span gradient) -> std::optional<double> {
      for (int j = 0; j < 3; ++j) gradient[j] = at[j] - from[j];
      return std::pow(std::hypot(gradient[0], gradient[1], gradient[2]), 2) / 2;
    };
    EXPECT_THAT(impl::minimize(distance, {0.3, 0.35, 0.35}, box, {1e-12, 100}).x, near(x, 1e-5));
  }
}

// Slabs through a known point, which are badly scaled, all but parallel, or repeated.
TEST(Projection, FindsAPointWheneverThereIsOne) {
  for (unsigned seed = 0; seed < 5000; ++seed) {
    const Index d = 2 + seed % 7;
    const Vector inside = uniform(d, seed, 0, 1);
    impl::Box box{Vector(d), Vector(d, 1)};
    for (unsigned r = 0; r <= seed % 5; ++r) {
      Vector a = uniform(d, seed + 1000 * r + 1000);
      for (Index j = 0; j < d; ++j) {
        if (seed % 3 == 0) a[j] = 1 + std::pow(0.1, seed % 4) * a[j] * (r % 3);
        if (seed % 3 == 1) a[j] *= std::pow(0.1, j % 4);
      }
      const double height = std::inner_product(a.begin(), a.end(), inside.begin(), 0.0);
      const std::array room{0.0, 1e-4, HUGE_VAL};
      box.slabs.push_back(
          {a, height - room.at((seed / 5 + r) % 3), height + room.at((seed / 5 + r) % 2)});
    }
    Vector x = uniform(d, seed + 1, -0.5, 1.5);
    EXPECT_TRUE(impl::project(box, x, 1e-13)) << seed;
  }
}

TEST(Projection, SaysWhenThereIsNoSuchPoint) {
  impl::Box box = wedge();
  box.slabs.push_back({{1, 0, 0}, 0.9, 1});
  Vector x(3);
  EXPECT_FALSE(impl::project(box, x, 1e-13));
}

}  // namespace
}  // namespace kriga::test
