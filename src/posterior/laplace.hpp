// Laplace's approximation (Rasmussen and Williams §3.4): each site is the quadratic that fits the
// log likelihood at the mode. A sweep is a step of Newton's method, n³/3 flops.
#pragma once

#include "posterior/approximate.hpp"

namespace kriga::impl {

class Laplace : public ApproximateInference {
 public:
  Laplace(const Model& model, const Data& data, int thread_limit, Accuracy accuracy)
      : ApproximateInference(model, data, thread_limit, accuracy, 3e-4) {}

  Vector implicit_term() override;

 private:
  // A latent vector f = m₀ + K α, and the log of its unnormalised posterior density.
  struct Point {
    Vector alpha;
    Vector f;
    double height = 0;
  };

  void examine(std::span<Local> locals) override;
  void advance(std::span<const Local> locals, Index sweep) override;
  [[nodiscard]] Site first_site(Index i) const override;
  [[nodiscard]] Site tangent(Index i, double f) const;
  [[nodiscard]] Point towards_solution(double step) const;
  bool climb(int halvings);

  Point best_;
};

}  // namespace kriga::impl
