#include "learn/bpo/sampler.hpp"

#include "support/bowl.hpp"

namespace kriga::test {
namespace {

TEST(Sampler, FindsTheMassAndItsVolumeInThirtyDimensions) {
  const Bowl bowl{uniform(30, 1, 0.01, 0.1)};
  const impl::Placement placed = tempered_sample(bowl.terrain(), {200, 100'000}, 1);
  const impl::Solution found = solve_dual(placed.nodes, bowl.penalty);
  EXPECT_TRUE(placed.converged);
  EXPECT_NEAR(found.primal, -bowl.log_normaliser(), 3);  // of 63
  EXPECT_NEAR(mean_cost(placed.nodes, found.weights), 15, 1.5);
}

// The support is the ball c < b, on whose edge the density is λ₀. The mass is 1 when
// λ₀ eᵇ Z P(k/2, b) = 1, with P the incomplete gamma function.
TEST(Sampler, FollowsSparsityIntoASmallPartOfTheMass) {
  constexpr double edge = 5;
  double share = 0;  // P(15, 5), about 2e-4
  for (int j = 15; j < 60; ++j) share += std::exp(j * std::log(edge) - edge - std::lgamma(j + 1));
  Bowl bowl{Vector(30, 0.05)};
  bowl.penalty.sparsity = std::exp(-edge - bowl.log_normaliser()) / share;
  const impl::Placement placed = tempered_sample(bowl.terrain(), {200, 100'000}, 2);
  const impl::Solution found = solve_dual(placed.nodes, bowl.penalty);
  EXPECT_TRUE(placed.converged);
  EXPECT_NEAR(-found.xi - 1 - std::log(bowl.penalty.sparsity), edge, 1);
}

}  // namespace
}  // namespace kriga::test
