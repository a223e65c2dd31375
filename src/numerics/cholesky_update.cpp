// Removing and adding rows of a factor, in O(n²) for each row.
#include <array>
#include <cmath>

#include "numerics/blas.hpp"
#include "numerics/cholesky.hpp"
#include "numerics/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numerics/cholesky_update.cpp"
#include <hwy/foreach_target.h>

#include "numerics/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {
namespace {

template <Index Vectors>
void rotate_rows(View columns, const double* rotations, double* carried) {
  std::array<V, Vectors> v;
  for (Index i = 0; i < Vectors; ++i) v[i] = load(carried + i * lanes);
  for (Index j = 0; j < columns.cols; ++j) {
    const V cosine = all(rotations[2 * j]);
    const V sine = all(rotations[2 * j + 1]);
    for (Index i = 0; i < Vectors; ++i) {
      const V entry = load(&columns(i * lanes, j));
      store(hn::MulAdd(cosine, entry, sine * v[i]), &columns(i * lanes, j));
      v[i] = hn::NegMulAdd(sine, entry, cosine * v[i]);
    }
  }
  for (Index i = 0; i < Vectors; ++i) store(v[i], carried + i * lanes);
}

// Turns each column in order against the carried one, by its cosine and sine.
void rotate(View columns, const double* rotations, double* carried) {
  constexpr std::array by_height{rotate_rows<1>, rotate_rows<2>, rotate_rows<3>, rotate_rows<4>};
  constexpr Index most = std::ssize(by_height) * lanes;
  for (Index i = 0; i < columns.rows; i += most) {
    const View part = columns.row_range(i, std::min(most, columns.rows - i));
    by_height[ceil_div(part.rows, lanes) - 1](part, rotations, carried + i);
  }
}

// As copy(), but inlined for short columns.
void move_block(ConstView from, View to) {
  for (Index j = 0; j < from.cols; ++j) {
    if (from.rows < lanes) {
      for (Index i = 0; i < from.rows; ++i) to(i, j) = from(i, j);
      continue;
    }
    for (Index i = 0; i < from.rows; i += lanes) {
      const Index at = std::min(i, from.rows - lanes);
      store(load(&from(at, j)), &to(at, j));
    }
  }
}

}  // namespace
}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kriga::impl {

HWY_EXPORT(rotate);
HWY_EXPORT(move_block);

namespace {

// The number of indices from the first on that are consecutive and below `limit`.
Index run_length(std::span<const Index> indices, Index limit) {
  const auto whole = std::ssize(indices);
  if (indices.back() - indices[0] == whole - 1) return std::min(whole, limit - indices[0]);
  Index length = 1;
  while (length < whole && indices[length] == indices[0] + length && indices[length] < limit) ++length;
  return length;
}

// to = L[rows, columns], as far as L's strips reach; the rest lies above the diagonal.
void gather(const Strips& l, std::span<const Index> rows, std::span<const Index> columns, View to) {
  for (Index i = 0, height = 0; i < std::ssize(rows); i += height) {
    const Index strip = l.strip_of(rows[i]);
    const Index end = l.first(strip + 1);
    height = run_length(rows.subspan(i), end);
    for (Index j = 0, width = 0; j < std::ssize(columns) && columns[j] < end; j += width) {
      width = run_length(columns.subspan(j), end);
      HWY_DYNAMIC_DISPATCH(move_block)(l.strip(strip).block(rows[i] - l.first(strip), columns[j], height, width),
                                       to.block(i, j, height, width));
    }
  }
}

// Chooses the rotations that fold the carried column into a triangle, and applies them.
void absorb(View triangle, double* rotations, Span carried) {
  for (Index j = 0; j < triangle.cols; ++j) {
    const double length = std::sqrt(triangle(j, j) * triangle(j, j) + carried[j] * carried[j]);
    const double cosine = rotations[2 * j] = triangle(j, j) / length;
    const double sine = rotations[2 * j + 1] = carried[j] / length;
    for (Index i = j; i < triangle.rows; ++i) {
      const double entry = triangle(i, j);
      triangle(i, j) = cosine * entry + sine * carried[i];
      carried[i] = cosine * carried[i] - sine * entry;
    }
  }
}

}  // namespace

// With S the kept rows and V = L[S, removed]:  A[S, S] = L[S, S] L[S, S]ᵀ + V Vᵀ. Givens rotations
// fold each column of V into the triangle, tile by tile. They only lengthen pivots, so are stable.
void Cholesky::keep(const Cholesky& from, std::span<const Index> kept, std::span<const Index> removed) {
  const Matrix rotations(2 * size(), std::ssize(removed));
  const Matrix v(l_.height(0), std::ssize(removed));
  const auto part = [&](Index i) { return kept.subspan(l_.first(i), std::min(l_.height(i), std::ssize(kept) - l_.first(i))); };
  for (Index i = 0; l_.first(i) < std::ssize(kept); ++i) {
    const auto rows = part(i);
    fill(v, 0);
    gather(from.l_, rows, removed, v);
    for (Index k = 0; k < v.cols; ++k) {
      for (Index r = 0; r < std::ssize(rows) && rows[r] < removed[k]; ++r) v(r, k) = 0;
    }
    for (Index j = 0; j <= i; ++j) {
      const View tile = l_.tile(i, j).block(0, 0, std::ssize(rows), std::ssize(part(j)));
      gather(from.l_, rows, part(j), tile);
      for (Index k = 0; k < v.cols && removed[k] < part(j).back(); ++k) {
        double* turns = &rotations(2 * l_.first(j), k);
        if (j < i) HWY_DYNAMIC_DISPATCH(rotate)(tile, turns, &v(0, k));
        if (j == i) absorb(tile, turns, v.col(k));
      }
    }
  }
}

// The rows that join each strip are found by substitution, and then a small factorisation.
bool Cholesky::extend(Index from, const Fill& fill) {
  for (Index count = 0; from < size(); from += count) {
    const Index strip = l_.strip_of(from);
    const Index end = l_.first(strip + 1);
    count = end - from;
    const Matrix columns(end, count);
    fill(0, from, columns, 0);
    const Matrix several(count > 1 ? count : 0, count > 1 ? end : 0);
    if (count > 1) transpose(columns, several);
    const View rows = count > 1 ? View(several) : as_row(columns.col(0));
    forward(rows.col_range(0, from));
    Vector least(count);
    if (!factorize_diagonal(rows.col_range(0, from), rows.col_range(from, count), least)) return false;
    copy(rows, l_.strip(strip).row_range(from - l_.first(strip), count));
  }
  return true;
}

}  // namespace kriga::impl
#endif
