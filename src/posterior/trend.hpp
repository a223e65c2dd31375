// The mean's free coefficients, integrated out (Rasmussen and Williams §2.7). It takes any factor
// L Lᵀ = K + Σ; component.hpp has the notation.
#pragma once

#include "model/mean.hpp"

namespace kriga::impl {

// The p + 1 columns H and y − m₀.
void write_targets(const Mean& mean, ConstView x, ConstSpan y, View columns);

struct Trend {
  Vector beta;
  Matrix q;           // n × p; p more rows complete it to orthonormal columns
  Matrix r;           // p × p, lower
  double misfit = 0;  // (y − m₀)ᵀ(K + Σ + H Hᵀ)⁻¹(y − m₀)

  // From the targets with L⁻¹ applied. `residual` becomes L⁻¹(y − m₀ − Hβ). O(np²).
  void fit(ConstView whitened, Span residual);

  [[nodiscard]] ConstView basis() const { return q.row_range(0, q.rows - q.cols); }
  // Given log |K + Σ|.
  [[nodiscard]] double log_evidence(double log_determinant) const;
};

}  // namespace kriga::impl
