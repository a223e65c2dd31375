#include "learn/bpo/grid.hpp"

#include "support/bowl.hpp"

namespace kriga::test {
namespace {

TEST(Grid, RefinesDownToAPeakFarNarrowerThanItsCells) {
  for (const Vector& sd : {Vector{1e-6}, {1e-4, 3e-4}, {0.002, 0.004, 0.003}}) {
    const Bowl bowl{sd};
    const impl::Placement placed = refined_grid(bowl.terrain(), 8, {1000, 100'000});
    const impl::Solution found = solve_dual(placed.nodes, bowl.penalty);
    double volume = 0;
    for (const impl::Node& node : placed.nodes) volume += std::exp(node.log_volume);
    EXPECT_TRUE(placed.converged);
    EXPECT_NEAR(volume, 1, 1e-12);
    EXPECT_LE(std::ranges::max(found.weights), 1.001e-3);
    EXPECT_NEAR(found.primal, -bowl.log_normaliser(), 0.03);
    EXPECT_NEAR(mean_cost(placed.nodes, found.weights), static_cast<double>(sd.size()) / 2, 0.08);
  }
}

}  // namespace
}  // namespace kriga::test
