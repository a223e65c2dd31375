// One component's predictions at a batch of points; component.hpp has the formulas.
#pragma once

#include "kernel/driver.hpp"
#include "posterior/posterior.hpp"

namespace kriga::impl {

// Holds scratch memory for batches of up to `capacity` points, so it serves one thread. The calls
// go in the order below, and each may be the last.
class Predictor {
 public:
  Predictor(const Posterior& posterior, Index capacity);

  // The points are the rows of x, which has padding below it. O(n) each.
  void means(const Component& component, ConstView x, Span mean);

  // n² flops each.
  void variances(const Component& component, Span variance);
  [[nodiscard]] ConstView v() const { return cross_; }  // a row for each point
  [[nodiscard]] ConstView t() const { return basis_.row_range(0, x_.rows); }

  // A column of d derivatives for each point. The mean's needs only means(), and is O(nd) each.
  void mean_gradients(const Component& component, View gradient);
  void variance_gradients(const Component& component, View gradient);  // n² flops each

 private:
  // gradient += Σⱼ adjointⱼ ∇k(aⱼ, ·) at point i.
  void add_kernel_gradient(const Component& component, ConstView a, Index i, Span gradient);

  const Model& model_;
  const Data& data_;
  KernelDriver driver_;
  Storage storage_;
  ConstView x_;
  View cross_;    // k(x)ᵀ, then v(x)ᵀ
  Matrix basis_;  // h(x)ᵀ, then t(x)ᵀ
  Vector prior_;  // k(x, x)
  Matrix adjoint_;
  Vector weights_;  // of the basis's gradients
};

}  // namespace kriga::impl
