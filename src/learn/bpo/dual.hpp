// BPO on given nodes (Chamon, Paternain and Ribeiro 2019):
//
//   minimise over p ≥ 0   ∫ c p dθ + ∫ H(p, θ) dθ   subject to   ∫ p dθ = 1.
//
// The dual d(ξ) = ∫ min((c + ξ) p + H) dθ − ξ is concave, with slope ∫ p_ξ dθ − 1. Because p may
// use a fraction of a node's volume, there is no duality gap, even where H is not convex.
#pragma once

#include "learn/bpo/pointwise.hpp"

namespace kriga::impl {

enum class DualSolver { bracketing, probabilistic_bisection, stochastic_gradient };

struct Solution {
  Vector weights;  // ∫ p dθ over each node
  double xi = 0;
  double primal = 0;
  double dual = 0;
  double mass = 0;
  double support = 0;  // the volume on which p > 0
};

// At least one node must not have failed.
Solution solve_dual(const Nodes& nodes, const Penalty& penalty,
                    DualSolver solver = DualSolver::bracketing, Index seed = 0);

}  // namespace kriga::impl
