// α and the diagonal of the precision under c K + σ² I, for many c and σ² at O(n²) each.
#pragma once

#include "kernel/driver.hpp"
#include "model/model.hpp"
#include "numerics/shifted.hpp"
#include "posterior/trend.hpp"

namespace kriga::impl {

class NoiseSweep {
 public:
  NoiseSweep(const Model& model, const Data& data);

  // Takes K at θ. It costs about as much as `break_even` factorisations with their inverses.
  void reduce(ConstSpan theta);
  static constexpr Index break_even = 10;

  // False where the noise is so slight that rounding, and so jitter, might matter.
  [[nodiscard]] bool try_condition(double c, double noise);

  Vector alpha;
  Vector precision_diagonal;
  double log_evidence = 0;

 private:
  const Model& model_;
  const Data& data_;
  KernelDriver driver_;
  ShiftedFactor factor_;
  double prior_ = 0;  // the largest entry of K
  Matrix rotated_;    // Qᵀ times the targets
  Matrix whitened_;
  Trend trend_;
};

}  // namespace kriga::impl
