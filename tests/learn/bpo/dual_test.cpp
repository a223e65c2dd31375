#include "learn/bpo/dual.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

using impl::Nodes;
using impl::Penalty;
using Scalar = std::function<double(double)>;

Nodes random_nodes(Index count, unsigned seed) {
  const Vector costs = uniform(count, seed, 0, 1);
  const Vector volumes = uniform(count, seed + 100, 0.1, 0.6);
  Nodes nodes;
  for (Index i = 0; i < count; ++i)
    nodes.push_back({{0}, std::log(volumes[i]), {0}, costs[i], costs[i]});
  return nodes;
}

Penalty custom(const Scalar& h) {
  return {.custom = [h](ConstSpan p, ConstSpan, impl::Span out) {
    std::ranges::transform(p, out.begin(), h);
  }};
}

// The primal by exhaustion. Each node splits its volume between two densities on a lattice, and
// dynamic programming shares out the mass, in thousandths.
double brute_force(const Nodes& nodes, const Scalar& h) {
  constexpr int parts = 1000;
  constexpr int densities = 150;
  Vector best(parts + 1, HUGE_VAL);
  best[0] = 0;
  for (const impl::Node& node : nodes) {
    const double volume = std::exp(node.log_volume);
    Vector next(parts + 1, HUGE_VAL);
    for (int own = 0; own <= parts; ++own) {
      const double mean = own / (parts * volume);
      double least = h(mean);
      for (int k = 0; k < densities * densities; k += 1) {
        const int row = k / densities;
        const double low = row * 0.04;
        const double high = (k % densities) * 0.04;
        if (low < mean && mean < high)
          least = std::min(least, std::lerp(h(low), h(high), (mean - low) / (high - low)));
      }
      const double value = volume * (node.cost * mean + least);
      for (int before = 0; before + own <= parts; ++before)
        next[before + own] = std::min(next[before + own], best[before] + value);
    }
    best = next;
  }
  return best[parts];
}

void expect_optimal(const Penalty& penalty, const Scalar& h) {
  for (unsigned seed = 0; seed < 3; ++seed) {
    const Nodes nodes = random_nodes(2 + seed, seed);
    const impl::Solution found = solve_dual(nodes, penalty);
    EXPECT_NEAR(found.primal, brute_force(nodes, h), 5e-4) << seed;
    EXPECT_NEAR(found.dual, found.primal, 1e-10);
    EXPECT_NEAR(found.mass, 1, 1e-12);
  }
}

TEST(Dual, EqualsThePrimalUnderEntropyAndSparsity) {
  for (const double sparsity : {0.0, 0.7}) {
    expect_optimal({0.3, sparsity},
                   [=](double p) { return p > 0 ? 0.3 * p * std::log(p) + sparsity : 0; });
  }
}

TEST(Dual, EqualsThePrimalUnderACallersPenalty) {
  const Scalar shifted = [](double p) { return (p - 0.5) * (p - 0.5); };
  const Scalar wavy = [](double p) { return 0.2 * p * p + 0.2 * std::sin(3 * p); };
  const Scalar capped = [](double p) { return p <= 2.4 ? 0 : HUGE_VAL; };
  for (const Scalar& h : {shifted, wavy}) expect_optimal(custom(h), h);
  const Nodes pair{{{0}, std::log(0.25), {0}, 1, 1}, {{0}, 0, {0}, 2, 2}};
  EXPECT_THAT(solve_dual(pair, custom(capped)).weights, near({0.6, 0.4}, 1e-3));
}

TEST(Dual, TheNoisySolversAgreeWithBracketing) {
  using enum impl::DualSolver;
  const Nodes nodes = random_nodes(300, 5);
  for (const Penalty& penalty : {Penalty{0.1}, Penalty{0.1, 0.01}, Penalty{0.01, 5},
                                 custom([](double p) { return p * p; })}) {
    const impl::Solution exact = solve_dual(nodes, penalty);
    for (const auto solver : {probabilistic_bisection, stochastic_gradient}) {
      const impl::Solution noisy = solve_dual(nodes, penalty, solver, 1);
      EXPECT_NEAR(noisy.xi, exact.xi, 2e-3);
      EXPECT_NEAR(noisy.primal, exact.primal, 1e-4);
      EXPECT_LE(noisy.dual, exact.dual + 1e-12);
    }
  }
}

TEST(Dual, ExtremeWeightsAndVolumesKeepTheMass) {
  for (const double log_scale : {-3000.0, 0.0, 3000.0}) {
    Nodes nodes = random_nodes(20, 6);
    for (impl::Node& node : nodes) node.log_volume += log_scale;
    for (const Penalty& penalty :
         {Penalty{1e-200}, Penalty{1e200}, Penalty{1e-9, 1e9}, Penalty{1, 1e-200}}) {
      EXPECT_NEAR(solve_dual(nodes, penalty).mass, 1, 1e-9) << log_scale << " " << penalty.entropy;
    }
  }
}

}  // namespace
}  // namespace kriga::test
