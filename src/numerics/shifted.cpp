#include "numerics/shifted.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "numerics/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/shifted.cpp"
#include <hwy/foreach_target.h>

#include "numerics/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {
namespace {

// The columns of U = Q B⁻ᵀ follow one from another. This runs through them for `Vectors` vectors of
// rows, and writes those rows' squared norms and their products with two columns.
template <Index Vectors>
void sweep_rows(ConstView q, const Tridiagonal& b, ConstView columns, View products,
                double* squares) {
  const Index last = columns.cols - 1;
  std::array<V, Vectors> u{};
  std::array<V, Vectors> square{};
  std::array<V, Vectors> first{};
  std::array<V, Vectors> second{};
  for (Index j = 0; j < q.cols; ++j) {
    const V inverse = all(b.diagonal[j]);
    const V ratio = all(j > 0 ? b.below[j - 1] * b.diagonal[j] : 0);
    for (Index i = 0; i < Vectors; ++i) {
      u[i] = hn::NegMulAdd(ratio, u[i], load(&q(i * lanes, j)) * inverse);
      square[i] = hn::MulAdd(u[i], u[i], square[i]);
      first[i] = hn::MulAdd(u[i], all(columns(j, 0)), first[i]);
      second[i] = hn::MulAdd(u[i], all(columns(j, last)), second[i]);
    }
  }
  HWY_UNROLL(4)  // or GCC keeps the sums in memory
  for (Index i = 0; i < Vectors; ++i) {
    store(square[i], squares + i * lanes);
    store(first[i], &products(i * lanes, 0));
    store(second[i], &products(i * lanes, last));
  }
}

void sweep(ConstView q, const Tridiagonal& b, ConstView columns, View products, double* squares) {
  constexpr std::array by_height{sweep_rows<1>, sweep_rows<2>, sweep_rows<3>, sweep_rows<4>};
  constexpr Index most = std::ssize(by_height) * lanes;
  for (Index i = 0; i < q.rows; i += most) {
    const Index height = std::min(most, q.rows - i);
    by_height[ceil_div(height, lanes) - 1](q.row_range(i, height), b, columns,
                                           products.row_range(i, height), squares + i);
  }
}

}  // namespace
}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kriga::impl {

HWY_EXPORT(sweep);

bool ShiftedFactor::factorize(double c, double shift) {
  double taken = 0;  // by the entry below the last pivot
  for (Index j = 0; j < q_.rows; ++j) {
    const double pivot = c * t_.diagonal[j] + shift - taken;
    if (!(pivot > 0)) return false;
    const double below = c * t_.below[j];
    taken = below / pivot * below;
    b_.diagonal[j] = 1 / std::sqrt(pivot);
    b_.below[j] = below * b_.diagonal[j];
  }
  return true;
}

// Runs of pivots share one logarithm.
double ShiftedFactor::log_determinant() const {
  double product = 1;
  double sum = 0;
  for (const double inverse : b_.diagonal) {
    product *= inverse;
    if (product < 1e-100 || product > 1e100) sum += std::log(std::exchange(product, 1));
  }
  return -2 * (sum + std::log(product));
}

void ShiftedFactor::forward(View x) const {
  for (Index k = 0; k < x.cols; ++k) {
    double carried = 0;
    for (Index j = 0; j < x.rows; ++j) {
      const double rest = x(j, k) - carried;
      x(j, k) = rest * b_.diagonal[j];
      carried = rest * (b_.below[j] * b_.diagonal[j]);
    }
  }
}

Vector ShiftedFactor::backward(ConstView x, View solved) const {
  Vector squares(padded(q_.rows));
  for (Index k = 0; k < x.cols; k += 2) {
    const Index width = std::min<Index>(2, x.cols - k);
    HWY_DYNAMIC_DISPATCH(sweep)(q_, b_, x.col_range(k, width), solved.col_range(k, width),
                                squares.data());
  }
  squares.resize(q_.rows);
  return squares;
}

}  // namespace kriga::impl
#endif
