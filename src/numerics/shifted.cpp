#include "numerics/shifted.hpp"

#include <array>
#include <cmath>

#include "numerics/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/shifted.cpp"
#include <hwy/foreach_target.h>

#include "numerics/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {
namespace {

// The squared row norms of U = Q B⁻ᵀ, whose columns follow one from another. `u` starts at zero.
void add_inverse_squares(ConstView q, const Tridiagonal& b, double* u, double* sums) {
  for (Index j = 0; j < q.cols; ++j) {
    const V below = all(j > 0 ? b.below[j - 1] : 0);
    const V inverse = all(b.diagonal[j]);
    for (Index i = 0; i < q.rows; i += lanes) {
      const V next = hn::NegMulAdd(below, load(u + i), load(&q(i, j))) * inverse;
      store(next, u + i);
      store(hn::MulAdd(next, next, load(sums + i)), sums + i);
    }
  }
}

}  // namespace
}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kriga::impl {

HWY_EXPORT(add_inverse_squares);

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

double ShiftedFactor::log_determinant() const {
  double sum = 0;
  for (const double inverse : b_.diagonal) sum -= 2 * std::log(inverse);
  return sum;
}

void ShiftedFactor::forward(View x) const {
  for (Index j = 0; j < x.cols; ++j) {
    for (Index k = 0; k < x.rows; ++k) {
      x(k, j) = (x(k, j) - (j > 0 ? b_.below[j - 1] * x(k, j - 1) : 0)) * b_.diagonal[j];
    }
  }
}

void ShiftedFactor::backward(View x) const {
  for (Index j = x.rows - 1; j >= 0; --j) {
    for (Index k = 0; k < x.cols; ++k) {
      x(j, k) = (x(j, k) - (j + 1 < x.rows ? b_.below[j] * x(j + 1, k) : 0)) * b_.diagonal[j];
    }
  }
}

Vector ShiftedFactor::inverse_diagonal() const {
  const Matrix work(q_.rows, 2);
  HWY_DYNAMIC_DISPATCH(add_inverse_squares)(q_, b_, &work(0, 0), &work(0, 1));
  return {work.col(1).begin(), work.col(1).end()};
}

}  // namespace kriga::impl
#endif
