// One component's predictions at a batch of points; component.hpp has the formulas.
#pragma once

#include "kernel/driver.hpp"
#include "posterior/posterior.hpp"

namespace kriga::impl {

// Points s, and the kriging weights that give their posterior covariance with any x:
//
//   cov(x, s) = k(x, s) − k(x)ᵀw + h(x)ᵀg,   w = L⁻ᵀ(v + Q t),  g = R⁻ᵀt.
struct Anchors {
  Anchors(const Posterior& posterior, Index count)
      : x(count, posterior.data->dimension()),
        w(count, posterior.data->size()),
        g(count, posterior.model->mean().free_count()) {}

  Matrix x;
  Matrix w;
  Matrix g;
};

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
  [[nodiscard]] ConstSpan prior_variances() const { return ConstSpan(prior_).first(x_.rows); }

  // A column of d derivatives for each point. The mean's needs only means(), and is O(nd) each.
  void mean_gradients(const Component& component, View gradient);
  void variance_gradients(const Component& component, View gradient);  // n² flops each

  // These two stand alone. The first makes x the anchors from `first` on, at 2n² flops each. The
  // second writes the covariance of x with those from `first` on, at 2n flops an entry.
  void anchor(const Component& component, ConstView x, Index first, const Anchors& anchors);
  void covariances(const Component& component, ConstView x, const Anchors& anchors, Index first,
                   View out);
  // The same from the v and t of x, for anchors whose w and g are their own v and t.
  void covariances(const Component& component, ConstView x, ConstView v, ConstView t,
                   const Anchors& anchors, Index first, View out);

 private:
  void load(const Component& component, ConstView x);
  [[nodiscard]] bool by_units() const;
  void whiten(const Component& component);
  void to_weights(const Component& component);  // v and t become w and g
  // gradient += Σⱼ adjointⱼ ∇k(aⱼ, ·) at point i.
  void add_kernel_gradient(const Component& component, ConstView a, ConstView adjoint, Index i,
                           Span gradient);

  const Model& model_;
  const Data& data_;
  KernelDriver driver_;
  Storage storage_;
  ConstView x_;
  View cross_;        // k(x)ᵀ, then v(x)ᵀ
  Matrix basis_;      // h(x)ᵀ, then t(x)ᵀ
  Vector prior_;      // k(x, x)
  Matrix adjoint_;    // for some points, so that a cache line of cross_ is read once
  Vector weights_;    // of the basis's gradients
  Matrix units_;      // the identity, if the kernel is linear
  Matrix unit_rows_;  // v(eⱼ)ᵀ, above room for Qᵀ
};

}  // namespace kriga::impl
