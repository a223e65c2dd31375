// Substitution, vectorised across the right-hand sides. On a tile this is several times as fast as
// OpenBLAS's dtrsm, which spends its time packing.
#include "numerics/substitution.hpp"

#include <array>

#include "numerics/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/substitution.cpp"
#include <hwy/foreach_target.h>

#include "numerics/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {
namespace {

// xⱼ ← (xⱼ − Σₖ tⱼₖ xₖ)/tⱼⱼ over k < j, for up to `Vectors` vectors of rows. tⱼₖ is
// t[j · down + k · across].
template <Index Vectors>
void substitute_rows(View x, const double* t, Index down, Index across) {
  for (Index j = 0; j < x.cols; ++j) {
    const double* row = t + j * down;
    std::array<V, Vectors> sum;
    for (Index i = 0; i < Vectors; ++i) sum[i] = load_first(x.rows - i * lanes, &x(i * lanes, j));
    for (Index k = 0; k < j; ++k) {
      const V entry = all(row[k * across]);
      for (Index i = 0; i < Vectors; ++i)
        sum[i] = hn::NegMulAdd(entry, load(&x(i * lanes, k)), sum[i]);
    }
    const V inverse = all(1 / row[j * across]);
    for (Index i = 0; i < Vectors; ++i) store(sum[i] * inverse, &x(i * lanes, j));
  }
}

void substitute(View x, const double* t, Index down, Index across) {
  constexpr std::array by_height{substitute_rows<1>, substitute_rows<2>, substitute_rows<3>,
                                 substitute_rows<4>};
  constexpr Index most = std::ssize(by_height) * lanes;
  for (Index i = 0; i < x.rows; i += most) {
    const Index height = std::min(most, x.rows - i);
    by_height[ceil_div(height, lanes) - 1](x.row_range(i, height), t, down, across);
  }
}

}  // namespace
}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kriga::impl {

HWY_EXPORT(substitute);

void divide(View x, Operand lower) {
  if (x.empty()) return;
  if (x.rows == 1) return divide_row(x, lower);
  const ConstView l = lower.view;
  if (lower.transposed) return HWY_DYNAMIC_DISPATCH(substitute)(x, l.data, 1, l.stride);
  // Back substitution is the same with the unknowns in reverse.
  const Index last = x.cols - 1;
  const View reversed{&x(0, last), x.rows, x.cols, -x.stride};
  HWY_DYNAMIC_DISPATCH(substitute)(reversed, &l(last, last), -l.stride, -1);
}

}  // namespace kriga::impl
#endif
