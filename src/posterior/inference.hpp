// Conditions a model on data at one θ after another, in the same memory. This holds the algebra of
// Gaussian readings (Rasmussen and Williams, algorithm 2.1 and §2.7), which may be real or sites.
#pragma once

#include <optional>
#include <vector>

#include "kernel/driver.hpp"
#include "posterior/precision.hpp"

namespace kriga::impl {

// The work of forming and factorising K + Σ.
inline double conditioning_flops(const Kernel& kernel, Index points) {
  const auto n = static_cast<double>(points);
  return n * n * (n / 3 + kernel.flops() / 2);
}

// The same for a model, whose sites may take some sweeps.
inline double conditioning_flops(const Model& model, Index points) {
  const auto n = static_cast<double>(points);
  return conditioning_flops(model.kernel(), points) +
         (model.link() != nullptr ? n * (3 * n * n + 1e5) : 0);
}

class Inference {
 public:
  Inference(const Inference&) = delete;
  Inference& operator=(const Inference&) = delete;
  virtual ~Inference() = default;

  // False if K + Σ is not finite, or not positive definite even with jitter.
  [[nodiscard]] virtual bool try_condition(ConstSpan theta) = 0;
  // The same, but a failure is an error.
  void condition(ConstSpan theta);

  // A classifier starts from the sites of the last θ, or from these. Any that are missing at the
  // end start from the prior.
  void start_from(Sites sites) { component_.sites = std::move(sites); }

  // Multiplies K + Σ by the number in `allowed` that suits the evidence best, and returns it. The
  // model must have a free scale. O(n²).
  double fit_scale(Interval allowed);

  [[nodiscard]] const Component& component() const& { return component_; }
  [[nodiscard]] Component component() && { return std::move(component_); }

  const Precision& precision();  // n³/3 flops, once for each factor

  // The u for which the sites' own movement adds ½(uαᵀ + αuᵀ) to ∂evidence/∂K; empty for none.
  virtual Vector implicit_term() { return {}; }

  // The gradient in θ of any objective with ∂objective/∂(K + Σ) = ½(A Bᵀ − F Fᵀ), a symmetric
  // matrix. A and B have few columns. Each tile is formed and used at once; none is stored.
  void pull_back(ConstView a, ConstView b, const Strips& f, Span by_theta);

  [[nodiscard]] int threads() const { return static_cast<int>(drivers_.size()); }

 protected:
  Inference(const Model& model, const Data& data, int thread_limit, Cholesky spare);

  void begin(ConstSpan theta, double jitter);
  void kernel_tile(Index row, Index col, View tile, int worker);
  [[nodiscard]] Vector prior_variances();  // the diagonal of K
  [[nodiscard]] double mean_prior_variance();
  // Each finds α and the evidence for the present factor, and is false if that is not finite.
  [[nodiscard]] bool solve(ConstSpan y);
  bool solve_whitened();

  const Model& model_;
  const Data& data_;
  Component component_;
  Matrix whitened_;  // n × (p + 1): L⁻¹H, then L⁻¹(y − m₀)

 private:
  void add_jitter_gradient(double trace, Span by_coefficient);

  std::vector<KernelDriver> drivers_;  // one for each thread
  std::optional<Precision> precision_;
  bool inverted_ = false;  // the precision is that of the present factor
};

}  // namespace kriga::impl
