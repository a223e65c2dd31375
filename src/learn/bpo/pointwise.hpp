// BPO's penalties are separable, so given the multiplier ξ each node is a scalar problem:
//
//   minimise over p ≥ 0   (c + ξ) p + H(p),   H(p) = λ_H p log p + λ₀ [p ≠ 0] + h(p, θ),
//
// where c is the node's cost and h is the caller's own penalty.
#pragma once

#include "learn/bpo/nodes.hpp"

namespace kriga::impl {

// h[k] = h(p[k], θ).
using PenaltyFunction = std::function<void(ConstSpan p, ConstSpan theta, Span h)>;

struct Penalty {
  double entropy = 0;
  double sparsity = 0;
  PenaltyFunction custom = {};
};

// In logarithms and ratios, because a box of many axes has a volume that no double holds.
struct Choice {
  double log_density = -infinity;
  double unit_penalty = 0;  // (H(p) − H(0))/p
};

class Pointwise {
 public:
  Pointwise(const Nodes& nodes, const Penalty& penalty);

  // The minimiser at node i, where c + ξ is `slope`.
  [[nodiscard]] Choice minimiser(Index i, double slope) const;
  [[nodiscard]] double penalty_at_zero() const;  // ∫ H(0) dθ

  // A caller's H is known at samples alone. This takes more of them around the minimisers for two
  // slopes and around their rivals in other wells. It refuses a minimiser that only the end of the
  // samples stops.
  void refine(Index i, double slope, double other_slope);

 private:
  struct Sample {
    double p;
    double penalty;
  };
  // The minimiser for any slope is a corner of the samples' lower convex hull, whatever H's shape.
  struct Envelope {
    std::vector<Sample> samples;  // by increasing p, from 0
    std::vector<Index> corners;
    Vector slopes;  // from each corner to the next

    void rebuild();
    [[nodiscard]] Index corner(double slope) const;   // that minimises
    void add_near(Index k, Vector& densities) const;  // sample k
  };

  void add_samples(Index i, const Vector& densities);

  const Nodes& nodes_;
  const Penalty& penalty_;
  std::vector<Envelope> envelopes_;
};

}  // namespace kriga::impl
