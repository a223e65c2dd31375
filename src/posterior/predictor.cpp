#include "posterior/predictor.hpp"

#include <cmath>
#include <limits>

#include "numerics/blas.hpp"
#include "numerics/squares.hpp"
#include "numerics/substitution.hpp"

namespace kriga::impl {
namespace {

void require_finite(ConstSpan values) {
  if (std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) return;
  fail(Cause::numerical, "the prediction overflows: a point lies too far out for this model");
}

bool outnumber_units(Index points, Index d) { return points >= 2 * padded(d); }

}  // namespace

Predictor::Predictor(const Posterior& posterior, Index capacity)
    : model_(*posterior.model),
      data_(*posterior.data),
      driver_(model_.kernel()),
      storage_(allocate(capacity == 1 ? padded(data_.size()) : padded(capacity) * data_.size())),
      basis_(capacity, model_.mean().free_count()),
      prior_(capacity),
      adjoint_(data_.size(), std::min(capacity, simd_width)),
      weights_(basis_.cols) {
  const Index d = data_.dimension();
  if (!model_.kernel().linear() || !outnumber_units(capacity, d)) return;
  units_ = Matrix(d, d);
  unit_rows_ = Matrix(d + basis_.cols, data_.size());
  for (Index j = 0; j < d; ++j) units_(j, j) = 1;
}

void Predictor::load(const Component& component, ConstView x) {
  const Index n = data_.size();
  x_ = x;
  if (x.rows == 1) {  // one point is vectorised along the data instead
    cross_ = {storage_.get(), 1, n, 1};
    driver_.values(component.coefficients, data_.x, x, {cross_.data, n, 1, padded(n)});
  } else {
    cross_ = {storage_.get(), x.rows, n, padded(x.rows)};
    driver_.values(component.coefficients, x, data_.x, cross_);
  }
  for (Index i = 0; i < x.rows; ++i) {
    for (Index k = 0; k < basis_.cols; ++k) basis_(i, k) = model_.mean().basis(x, i, k);
  }
}

void Predictor::means(const Component& component, ConstView x, Span mean) {
  load(component, x);
  // The small terms come first, so that a large offset is rounded in once.
  std::ranges::fill(mean, 0);
  add_product(1, cross_, as_column(component.alpha), as_column(mean));
  add_product(1, t(), as_column(component.trend.beta), as_column(mean));
  for (Index i = 0; i < x.rows; ++i) mean[i] += model_.mean().known(x, i);
  require_finite(mean);
}

// Where k(x) is linear in x, the d unit vectors are solved for instead of many points.
bool Predictor::by_units() const { return !units_.empty() && outnumber_units(x_.rows, x_.cols); }

// v = L⁻¹k(x).
void Predictor::whiten(const Component& component) {
  if (!by_units()) return component.factor.forward(cross_);
  const View rows = unit_rows_.row_range(0, x_.cols);
  driver_.values(component.coefficients, units_, data_.x, rows);
  component.factor.forward(rows);
  fill(cross_, 0);
  add_product(1, x_, rows, cross_);
}

void Predictor::variances(const Component& component, Span variance) {
  const View trend = basis_.row_range(0, x_.rows);
  whiten(component);
  divide(trend, transposed(component.trend.r));
  add_product(-1, cross_, component.trend.basis(), trend);

  const Span prior = Span(prior_).first(x_.rows);
  driver_.diagonal(component.coefficients, x_, prior);
  std::ranges::copy(prior, variance.begin());
  add_row_squares(-1, cross_, variance);
  add_row_squares(1, trend, variance);
  require_finite(variance);
  // The difference is no more certain than the last places of the prior variance k. And at the edge
  // of what factorises, rounding moves the mean by about √n ε k ‖α‖.
  constexpr double epsilon = std::numeric_limits<double>::epsilon();
  const double most = rounding_share(data_.size());
  const double slip = most * epsilon * dot(component.alpha, component.alpha);
  for (Index i = 0; i < x_.rows; ++i)
    variance[i] = std::max(variance[i], std::clamp(slip * prior[i], 4 * epsilon, most) * prior[i]);
}

void Predictor::add_kernel_gradient(const Component& component, ConstView a, ConstView adjoint,
                                    Index i, Span gradient) {
  driver_.add_b_gradient(component.coefficients, a, x_.row_range(i, 1), adjoint, as_row(gradient));
}

void Predictor::mean_gradients(const Component& component, View gradient) {
  copy(as_column(component.alpha), adjoint_);
  fill(gradient, 0);
  for (Index i = 0; i < x_.rows; ++i) {
    add_kernel_gradient(component, data_.x, adjoint_, i, gradient.col(i));
    model_.mean().add_known_gradient(gradient.col(i));
    model_.mean().add_basis_gradient(component.trend.beta, gradient.col(i));
  }
}

void Predictor::to_weights(const Component& component) {
  const View trend = basis_.row_range(0, x_.rows);
  if (by_units()) {
    const View trend_rows = unit_rows_.row_range(x_.cols, trend.cols);
    transpose(component.trend.basis(), trend_rows);
    component.factor.backward(unit_rows_);
    fill(cross_, 0);
    add_product(1, x_, unit_rows_.row_range(0, x_.cols), cross_);
    add_product(1, trend, trend_rows, cross_);
  } else {
    add_product(1, trend, transposed(component.trend.basis()), cross_);
    component.factor.backward(cross_);
  }
  divide(trend, component.trend.r);
}

void Predictor::anchor(const Component& component, ConstView x, Index first,
                       const Anchors& anchors) {
  Vector unused(x.rows);
  load(component, x);
  variances(component, unused);
  to_weights(component);
  copy(x, anchors.x.row_range(first, x.rows));
  copy(v(), anchors.w.row_range(first, x.rows));
  copy(t(), anchors.g.row_range(first, x.rows));
}

void Predictor::covariances(const Component& component, ConstView x, const Anchors& anchors,
                            Index first, View out) {
  load(component, x);
  covariances(component, x, v(), t(), anchors, first, out);
}

void Predictor::covariances(const Component& component, ConstView x, ConstView v, ConstView t,
                            const Anchors& anchors, Index first, View out) {
  driver_.values(component.coefficients, x, anchors.x.row_range(first, out.cols), out);
  add_product(-1, v, transposed(anchors.w.row_range(first, out.cols)), out);
  add_product(1, t, transposed(anchors.g.row_range(first, out.cols)), out);
}

// ∇variance = ∇k(x, x) − 2 wᵀ∇k(x) + 2 gᵀ∇h(x).
void Predictor::variance_gradients(const Component& component, View gradient) {
  to_weights(component);
  const ConstView trend = t();
  fill(gradient, 0);
  for (Index i = 0; i < x_.rows; ++i) {
    const Index below = i % simd_width;
    if (below == 0) transpose(cross_.row_range(i, std::min(simd_width, x_.rows - i)), adjoint_);
    const View adjoint = adjoint_.col_range(below, 1);
    scale(-2, adjoint);
    add_kernel_gradient(component, data_.x, adjoint, i, gradient.col(i));
    for (Index k = 0; k < trend.cols; ++k) weights_[k] = 2 * trend(i, k);
    model_.mean().add_basis_gradient(weights_, gradient.col(i));
    if (model_.kernel().stationary()) continue;
    // k is symmetric, so ∇k(x, x) is twice the gradient in its second argument.
    std::fill_n(adjoint.data, simd_width, 0.0);
    adjoint(below, 0) = 2;
    add_kernel_gradient(component, x_.row_range(i - below, below + 1), adjoint, i, gradient.col(i));
  }
}

}  // namespace kriga::impl
