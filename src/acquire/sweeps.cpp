#include "acquire/sweeps.hpp"

#include <array>
#include <boost/math/quadrature/gauss.hpp>
#include <numbers>

#include "numerics/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "acquire/sweeps.cpp"
#include <hwy/foreach_target.h>
// After foreach_target.h, which includes this file again.
#include <hwy/contrib/math/math-inl.h>

#include "numerics/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {
namespace {

constexpr Index vectors = band_height / lanes;

void take_in(ConstView f, ConstSpan z, Span mean, Span variance) {
  for (Index i = 0; i < band_height; i += lanes) {
    V shift = all(0);
    V squares = all(0);
    for (Index j = 0; j < f.cols; ++j) {
      const V entry = load(&f(i, j));
      shift = hn::MulAdd(entry, all(z[j]), shift);
      squares = hn::MulAdd(entry, entry, squares);
    }
    store(load(&mean[i]) + shift, &mean[i]);
    store(hn::Max(load(&variance[i]) - squares, all(0)), &variance[i]);
  }
}

void add_log1p(double weight, double scale, ConstSpan x, Span sums) {
  for (Index i = 0; i < band_height; i += lanes) {
    const V log = hn::Log1p(Tag(), all(scale) * load(&x[i]));
    store(hn::MulAdd(all(weight), log, load(&sums[i])), &sums[i]);
  }
}

void add_products(ConstView a, bool squared, ConstSpan x, Span y, ConstSpan u, Span v) {
  std::array<V, vectors> down;
  std::array<V, vectors> left;
  for (Index i = 0; i < vectors; ++i) down[i] = load(&y[i * lanes]);
  for (Index i = 0; i < vectors; ++i) left[i] = v.empty() ? all(0) : load(&u[i * lanes]);
  for (Index j = 0; j < a.cols; ++j) {
    std::array<V, vectors> column;
    for (Index i = 0; i < vectors; ++i) {
      column[i] = load(&a(i * lanes, j));
      if (squared) column[i] *= column[i];
      down[i] = hn::MulAdd(column[i], all(x[j]), down[i]);
    }
    if (j >= std::ssize(v)) continue;
    V across = column[0] * left[0];
    for (Index i = 1; i < vectors; ++i) across = hn::MulAdd(column[i], left[i], across);
    v[j] += total(across);
  }
  for (Index i = 0; i < vectors; ++i) store(down[i], &y[i * lanes]);
}

// Φ₂(a, b; ρ) − Φ(a) Φ(b) is the integral of the density from correlation 0 to ρ (Plackett 1954).
// With r = 2t/(1 + t²) it is smooth in t, and eight Gauss–Legendre points serve.
V orthant_excess(V a, V b, V rho) {
  using Rule = boost::math::quadrature::gauss<double, 8>;
  const V one = all(1);
  const V half_end = all(0.5) * rho / (one + hn::Sqrt(hn::Max(one - rho * rho, all(0))));
  const V squares = all(0.5) * (a * a + b * b);
  V sum = all(0);
  for (std::size_t k = 0; k < 8; ++k) {
    const V t = half_end * all(k < 4 ? 1 - Rule::abscissa()[k] : 1 + Rule::abscissa()[k - 4]);
    const V plus = one + t * t;
    const V minus = one - t * t;
    const V exponent = (all(2) * a * b * t - squares * plus) * plus / (minus * minus);
    sum += all(Rule::weights()[k % 4]) * hn::Exp(Tag(), hn::Max(exponent, all(-200))) / plus;
  }
  return sum * half_end * all(std::numbers::inv_pi);
}

void add_coincidence(double weight, ConstView covariance, const Labels& rows, const Labels& columns,
                     View both) {
  for (Index j = 0; j < both.cols; ++j) {
    for (Index i = 0; i < band_height; i += lanes) {
      const V rho = load(&covariance(i, j)) * load(&rows.scale[i]) * all(columns.scale[j]);
      const V excess = orthant_excess(load(&rows.z[i]), all(columns.z[j]), rho);
      const V joint = hn::MulAdd(load(&rows.p[i]), all(columns.p[j]), excess);
      store(hn::MulAdd(all(weight), joint, load(&both(i, j))), &both(i, j));
    }
  }
}

// A cell's term of the mutual information; one that rounding has emptied adds nothing.
V cell_information(V joint, V independent) {
  const V least = all(1e-100);
  joint = hn::Max(joint, least);
  return joint * hn::Log(Tag(), joint / hn::Max(independent, least));
}

void label_information(ConstView both, ConstSpan row_p, ConstSpan column_p, ConstSpan weights,
                       Span sums) {
  const V one = all(1);
  for (Index i = 0; i < band_height; i += lanes) {
    const V p = load(&row_p[i]);
    V sum = all(0);
    for (Index j = 0; j < both.cols; ++j) {
      const V q = all(column_p[j]);
      const V joint = hn::Min(hn::Max(load(&both(i, j)), p + q - one), hn::Min(p, q));
      sum += all(weights[j]) *
             (cell_information(joint, p * q) + cell_information(p - joint, p * (one - q)) +
              cell_information(q - joint, (one - p) * q) +
              cell_information(one - p - q + joint, (one - p) * (one - q)));
    }
    store(hn::Max(sum, all(0)), &sums[i]);
  }
}

}  // namespace
}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kriga::impl {

HWY_EXPORT(take_in);
HWY_EXPORT(add_log1p);
HWY_EXPORT(add_products);
HWY_EXPORT(add_coincidence);
HWY_EXPORT(label_information);

void take_in(ConstView f, ConstSpan z, Span mean, Span variance) {
  HWY_DYNAMIC_DISPATCH(take_in)(f, z, mean, variance);
}

void add_log1p(double weight, double scale, ConstSpan x, Span sums) {
  HWY_DYNAMIC_DISPATCH(add_log1p)(weight, scale, x, sums);
}

void add_products(ConstView a, bool squared, ConstSpan x, Span y, ConstSpan u, Span v) {
  HWY_DYNAMIC_DISPATCH(add_products)(a, squared, x, y, u, v);
}

void add_coincidence(double weight, ConstView covariance, const Labels& rows, const Labels& columns,
                     View both) {
  HWY_DYNAMIC_DISPATCH(add_coincidence)(weight, covariance, rows, columns, both);
}

void label_information(ConstView both, ConstSpan row_p, ConstSpan column_p, ConstSpan weights,
                       Span sums) {
  HWY_DYNAMIC_DISPATCH(label_information)(both, row_p, column_p, weights, sums);
}

}  // namespace kriga::impl
#endif
