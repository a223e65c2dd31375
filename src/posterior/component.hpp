// The Gaussian posterior of the latent function at one θ.
#pragma once

#include "model/model.hpp"
#include "numerics/cholesky.hpp"
#include "posterior/trend.hpp"

namespace kriga::impl {

// A classifier's label acts as if f had been read as `value`, with noise of variance 1/precision.
// Prediction is then regression on those readings.
struct Site {
  double precision;
  double value;
};
using Sites = std::vector<Site>;

// With L Lᵀ = K + Σ, the mean's basis H (n × p), and R Rᵀ = I + Hᵀ(K + Σ)⁻¹H:
//
//   mean(x)    = m₀(x) + h(x)ᵀβ + k(x)ᵀα
//   cov(x, x′) = k(x, x′) − v(x)ᵀv(x′) + t(x)ᵀt(x′),   v = L⁻¹k,  t = R⁻¹h − Qᵀv,  Q = L⁻¹H R⁻ᵀ.
//
// The last term is the doubt about the mean's coefficients.
struct Component {
  // What one takes on n points.
  static double bytes(Index n, const Model& model) {
    const Index columns = model.mean().free_count() + (model.link() != nullptr ? 3 : 1);
    return sizeof(double) * (Strips::entries(n, Strips::Shape::lower) +
                             static_cast<double>(padded(n + 2 * columns) * columns +
                                                 2 * model.kernel().coefficient_count()));
  }

  Vector theta;
  Vector coefficients;  // the model's, at θ
  double jitter = 0;    // added to the diagonal of Σ
  double log_evidence = 0;

  Sites sites;  // none in regression
  Index sweeps = 0;
  bool converged = true;

  Cholesky factor;
  Vector alpha;
  Trend trend;

  [[nodiscard]] double noise_variance() const { return coefficients.back(); }
};

}  // namespace kriga::impl
