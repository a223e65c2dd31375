// Factors of c A + σ² I for many c and σ², at O(n) each after one reduction A = Q T Qᵀ to a
// tridiagonal T. With the bidiagonal B Bᵀ = c T + σ² I, the factor is L = Q B. An
// eigendecomposition would serve too, at three times the cost.
#pragma once

#include "numerics/blas.hpp"

namespace kriga::impl {

class ShiftedFactor {
 public:
  explicit ShiftedFactor(Index n) : q_(n, n), b_{Vector(n), Vector(n)} {}

  // Write the lower triangle of A here, and then reduce it. 8n³/3 flops.
  [[nodiscard]] View matrix() { return q_; }
  void reduce() { t_ = tridiagonalize(q_); }
  [[nodiscard]] ConstView q() const { return q_; }

  // False if c A + σ² I is not positive definite.
  [[nodiscard]] bool factorize(double c, double shift);
  [[nodiscard]] double log_determinant() const;

  void forward(View x) const;  // x ← B⁻¹x
  // solved = L⁻ᵀx, for at least one column and a `solved` with padding. The diagonal of
  // (c A + σ² I)⁻¹ comes free, and is returned. 9n² flops for every two columns.
  [[nodiscard]] Vector backward(ConstView x, View solved) const;

 private:
  Matrix q_;
  Tridiagonal t_;
  Tridiagonal b_;  // its diagonal holds the reciprocals
};

}  // namespace kriga::impl
