#include "numerics/squares.hpp"

#include <array>

#include "numerics/blas.hpp"
#include "numerics/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/squares.cpp"
#include <hwy/foreach_target.h>

#include "numerics/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {
namespace {

// A vector of rows at a time, over so few columns that memory is still read in order.
void add_squares(double scale, ConstView a, Span sums) {
  constexpr Index width = 32;
  for (Index first = 0; first < a.cols; first += width) {
    for (Index top = 0; top < a.rows; top += lanes) {
      V sum = all(0);
      for (Index j = first; j < std::min(first + width, a.cols); ++j) {
        const V entries = load_first(a.rows - top, &a(top, j));
        sum = hn::MulAdd(entries, entries, sum);
      }
      std::array<double, lanes> parts{};
      store(sum, parts.data());
      for (Index i = top; i < std::min(top + lanes, a.rows); ++i) sums[i] += scale * parts[i - top];
    }
  }
}

}  // namespace
}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kriga::impl {

HWY_EXPORT(add_squares);

void add_row_squares(double scale, ConstView a, Span sums) {
  if (a.rows != 1 || a.stride != 1) return HWY_DYNAMIC_DISPATCH(add_squares)(scale, a, sums);
  const ConstSpan row(a.data, a.cols);
  sums[0] += scale * dot(row, row);
}

}  // namespace kriga::impl
#endif
