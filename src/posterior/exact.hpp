// Exact inference under Gaussian noise (Rasmussen and Williams, algorithm 2.1 and §2.7).
#pragma once

#include <vector>

#include "kernel/driver.hpp"
#include "model/model.hpp"
#include "posterior/posterior.hpp"

namespace kriga::impl {

// The work of forming and factorising K + Σ.
inline double conditioning_flops(const Kernel& kernel, Index points) {
  const auto n = static_cast<double>(points);
  return n * n * (n / 3 + kernel.flops() / 2);
}

// Conditions a model on data at one θ after another, in the same memory.
class ExactInference {
 public:
  ExactInference(const Model& model, const Data& data, int thread_limit, Cholesky spare = {});

  // False if K + Σ is not finite, or not positive definite even with jitter. n³/3 flops.
  [[nodiscard]] bool try_condition(ConstSpan theta);
  // The same, but a failure is an error.
  void condition(ConstSpan theta);
  // With this jitter and no other.
  [[nodiscard]] bool try_condition(ConstSpan theta, double jitter);
  // From a component whose data were these readings' first `kept`, with `removed` among them. It
  // holds θ and the jitter, and is false where more jitter is needed. O(n²) for each change.
  [[nodiscard]] bool try_update(const Component& old, std::span<const Index> kept,
                                std::span<const Index> removed);

  // Multiplies K + Σ by the number in `allowed` that suits the evidence best, and returns it. The
  // model must have a free scale. O(n²).
  double fit_scale(Interval allowed);

  [[nodiscard]] const Component& component() const& { return component_; }
  [[nodiscard]] Component component() && { return std::move(component_); }

  // The gradient in θ of any objective with ∂objective/∂(K + Σ) = ½(A Bᵀ − F Fᵀ), a symmetric
  // matrix. A and B have few columns. Each tile is formed and used at once; none is stored.
  void pull_back(ConstView a, ConstView b, const Strips& f, Span by_theta);

  [[nodiscard]] int threads() const { return static_cast<int>(drivers_.size()); }

 private:
  void begin(ConstSpan theta, double jitter);
  [[nodiscard]] Cholesky::Fill covariance();
  [[nodiscard]] bool whiten_and_solve();
  void solve();
  [[nodiscard]] bool sound(double prior) const;
  [[nodiscard]] double mean_prior_variance();
  void add_jitter_gradient(double trace, Span by_coefficient);

  const Model& model_;
  const Data& data_;
  std::vector<KernelDriver> drivers_;  // one for each thread
  Component component_;
  Matrix whitened_;  // n × (p + 1): L⁻¹H, then L⁻¹(y − m₀)
};

// Gives the posterior `count` components, in place of any that it has. make(c, thread limit) makes
// one, at a cost of `flops`.
void make_components(Index count, double flops, Posterior& posterior,
                     const std::function<Component(Index, int)>& make);
void condition_at(std::span<const Vector> thetas, Posterior& posterior);

}  // namespace kriga::impl
