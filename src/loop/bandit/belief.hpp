// The joint Gaussian of all m arms' mean rewards, N(mean, root rootᵀ), where there is no context.
// It takes a reward in O(m²), so a round costs no factorisation.
#pragma once

#include "loop/bandit/cells.hpp"
#include "numerics/random.hpp"

namespace kriga::impl {

struct ArmBelief {
  Vector mean;
  Vector variance;
  Matrix root;
  double noise;  // the variance of a reward of weight 1
  double time;   // when it was formed

  void observe(Index arm, double reward, double weight);

  // Of these arms, each with its own width, once the awaited rewards have come. O(m²) for each arm
  // that is awaited.
  [[nodiscard]] Vector bounds(std::span<const Index> arms, ConstSpan sds,
                              std::span<const Locus* const> awaited) const;
  [[nodiscard]] Vector draw(std::span<const Index> arms, Random& random) const;
};

}  // namespace kriga::impl
