// The Gaussian posterior of the latent function at one θ.
#pragma once

#include "core/matrix.hpp"
#include "numerics/cholesky.hpp"

namespace kriga::impl {

// With L Lᵀ = K + Σ, the mean's basis H (n × p), and R Rᵀ = I + Hᵀ(K + Σ)⁻¹H:
//
//   mean(x)    = m₀(x) + h(x)ᵀβ + k(x)ᵀα
//   cov(x, x′) = k(x, x′) − v(x)ᵀv(x′) + t(x)ᵀt(x′),   v = L⁻¹k,  t = R⁻¹h − Qᵀv,  Q = L⁻¹H R⁻ᵀ.
//
// The last term is the doubt about the mean's coefficients.
struct Component {
  explicit Component(Index n) : factor(n) {}

  Vector theta;
  Vector coefficients;         // the model's, at θ
  double jitter = 0;           // added to the diagonal of Σ,
  double relative_jitter = 0;  // and as a share of the mean prior variance
  double log_evidence = 0;

  Cholesky factor;
  Vector alpha;
  Vector beta;
  Matrix q;  // n × p; p more rows complete it to orthonormal columns
  Matrix r;  // p × p, lower

  [[nodiscard]] double noise_variance() const { return coefficients.back(); }
  [[nodiscard]] ConstView basis() const { return q.row_range(0, factor.size()); }
};

}  // namespace kriga::impl
