// Substitution, vectorised across the right-hand sides. On a tile this is several times as fast as
// OpenBLAS's dtrsm, which spends its time packing, and its dpotrf, which makes three calls a
// column.
#include "numerics/substitution.hpp"

#include <array>
#include <cmath>

#include "numerics/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/substitution.cpp"
#include <hwy/foreach_target.h>

#include "numerics/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {
namespace {

// Writes scale · (xⱼ − Σₖ row[k · across] xₖ) over k < j to xⱼ, for up to `Vectors` vectors of
// rows.
template <Index Vectors>
HWY_INLINE void eliminate(View x, Index j, const double* row, Index across, double scale) {
  std::array<V, Vectors> sum;
  for (Index i = 0; i < Vectors; ++i) sum[i] = load_first(x.rows - i * lanes, &x(i * lanes, j));
  for (Index k = 0; k < j; ++k) {
    const V entry = all(row[k * across]);
    for (Index i = 0; i < Vectors; ++i)
      sum[i] = hn::NegMulAdd(entry, load(&x(i * lanes, k)), sum[i]);
  }
  for (Index i = 0; i < Vectors; ++i) store(sum[i] * all(scale), &x(i * lanes, j));
}

// tⱼₖ is t[j · down + k · across].
template <Index Vectors>
void substitute_rows(View x, const double* t, Index down, Index across) {
  for (Index j = 0; j < x.cols; ++j)
    eliminate<Vectors>(x, j, t + j * down, across, 1 / t[j * (down + across)]);
}

// Each unknown is taken out of the later ones at once, so that no long sum waits on itself.
void substitute_row(View x, const double* t, Index down, Index across) {
  for (Index j = 0; j < x.cols; ++j) {
    const double known = x(0, j) *= 1 / t[j * (down + across)];
    for (Index i = j + 1; i < x.cols; ++i) x(0, i) -= known * t[i * down + j * across];
  }
}

void substitute(View x, const double* t, Index down, Index across) {
  if (x.rows == 1) return substitute_row(x, t, down, across);
  constexpr std::array by_height{substitute_rows<1>, substitute_rows<2>, substitute_rows<3>,
                                 substitute_rows<4>};
  constexpr Index most = std::ssize(by_height) * lanes;
  for (Index i = 0; i < x.rows; i += most) {
    const Index height = std::min(most, x.rows - i);
    by_height[ceil_div(height, lanes) - 1](x.row_range(i, height), t, down, across);
  }
}

constexpr Index vectors = 4;  // in a band of rows
constexpr Index ahead = 512;  // entries, to prefetch

// y −= A x, a band of rows at a time, over so few columns that memory is still read in order.
void subtract_columns(ConstView a, const double* x, double* y) {
  constexpr Index width = 16;
  for (Index first = 0; first < a.cols; first += width) {
    for (Index top = 0; top < a.rows; top += vectors * lanes) {
      std::array<V, vectors> sum;
      sum.fill(all(0));
      for (Index k = first; k < std::min(first + width, a.cols); ++k) {
        for (Index i = 0; i < vectors; ++i) {
          const double* entry = &a(top + i * lanes, k);
          __builtin_prefetch(entry + ahead);
          sum[i] = hn::MulAdd(all(x[k]), load(entry), sum[i]);
        }
      }
      for (Index i = 0; i < vectors; ++i)
        store(load(y + top + i * lanes) - sum[i], y + top + i * lanes);
    }
  }
}

// y −= Aᵀx
void subtract_dots(ConstView a, const double* x, double* y) {
  for (Index k = 0; k < a.cols; ++k) {
    std::array<V, 2> sum{all(0), all(0)};
    for (Index top = 0; top < a.rows; top += vectors * lanes) {
      for (Index i = 0; i < vectors; ++i) {
        const double* entry = &a(top + i * lanes, k);
        __builtin_prefetch(entry + ahead);
        sum[i % 2] = hn::MulAdd(load(x + top + i * lanes), load(entry), sum[i % 2]);
      }
    }
    y[k] -= total(sum[0] + sum[1]);
  }
}

// Column by column, from the vector that holds the diagonal down.
bool factorize_columns(View a) {
  for (Index j = 0; j < a.cols; ++j) {
    const Index top = j - j % lanes;
    for (Index i = top, count = 0; i < a.rows; i += count * lanes) {
      count = std::min<Index>(ceil_div(a.rows - i, lanes), vectors);
      const View part = a.row_range(i, a.rows - i);
      if (count == 1) eliminate<1>(part, j, &a(j, 0), a.stride, 1);
      if (count == 2) eliminate<2>(part, j, &a(j, 0), a.stride, 1);
      if (count == 3) eliminate<3>(part, j, &a(j, 0), a.stride, 1);
      if (count == 4) eliminate<4>(part, j, &a(j, 0), a.stride, 1);
    }
    const double square = a(j, j);
    if (!(square > 0)) return false;
    const V inverse = all(1 / std::sqrt(square));
    store(hn::IfThenZeroElse(hn::FirstN(Tag(), j - top), load(&a(top, j)) * inverse), &a(top, j));
    for (Index i = top + lanes; i < a.rows; i += lanes) store(load(&a(i, j)) * inverse, &a(i, j));
  }
  return true;
}

}  // namespace
}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kriga::impl {

HWY_EXPORT(substitute);
HWY_EXPORT(subtract_columns);
HWY_EXPORT(subtract_dots);
HWY_EXPORT(factorize_columns);

bool cholesky(View a) { return HWY_DYNAMIC_DISPATCH(factorize_columns)(a); }

void subtract_rows(ConstView x, Operand strip, View y) {
  const ConstView a = strip.view;
  if (x.rows == 1 && x.stride == 1 && a.rows % 32 == 0) {
    if (strip.transposed) return HWY_DYNAMIC_DISPATCH(subtract_columns)(a, x.data, y.data);
    return HWY_DYNAMIC_DISPATCH(subtract_dots)(a, x.data, y.data);
  }
  if (strip.transposed || x.rows == 1) return add_product(-1, x, strip, y);
  constexpr Index piece = 64;  // so narrow a product needs no packing
  for (Index k = 0; k < a.cols; k += piece) {
    const Index width = std::min(piece, a.cols - k);
    add_product(-1, x, a.col_range(k, width), y.col_range(k, width));
  }
}

void divide(View x, Operand lower) {
  if (x.empty()) return;
  const ConstView l = lower.view;
  if (lower.transposed) return HWY_DYNAMIC_DISPATCH(substitute)(x, l.data, 1, l.stride);
  // Back substitution is the same with the unknowns in reverse.
  const Index last = x.cols - 1;
  const View reversed{&x(0, last), x.rows, x.cols, -x.stride};
  HWY_DYNAMIC_DISPATCH(substitute)(reversed, &l(last, last), -l.stride, -1);
}

}  // namespace kriga::impl
#endif
