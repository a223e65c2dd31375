// Removing and adding rows of a factor, in O(n²) for each row.
#include <array>
#include <cmath>

#include "core/parallel.hpp"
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

// As copy(), for the short columns of a tile. Memory is the limit, so it asks early for the next.
void move_block(ConstView from, View to) {
  constexpr Index ahead = 32;
  for (Index j = 0; j < from.cols; ++j) {
    if (from.rows < lanes) {
      for (Index i = 0; i < from.rows; ++i) to(i, j) = from(i, j);
      __builtin_prefetch(&from(0, j) + ahead * from.stride);
      continue;
    }
    for (Index i = 0; i < from.rows; i += lanes) {
      const Index at = std::min(i, from.rows - lanes);
      store(load(&from(at, j)), &to(at, j));
      __builtin_prefetch(&from(at, j) + ahead * from.stride);
      __builtin_prefetch(&to(at, j) + ahead * to.stride, 1);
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
  while (length < whole && indices[length] == indices[0] + length && indices[length] < limit)
    ++length;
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
      HWY_DYNAMIC_DISPATCH(move_block)(
          l.strip(strip).block(rows[i] - l.first(strip), columns[j], height, width),
          to.block(i, j, height, width));
    }
  }
}

// L[rows, removed], with its zeros.
Matrix removed_columns(const Strips& l, std::span<const Index> rows,
                       std::span<const Index> removed) {
  Matrix v(std::ssize(rows), std::ssize(removed));
  gather(l, rows, removed, v);
  for (Index k = 0; k < v.cols; ++k) {
    for (Index i = 0; i < v.rows && rows[i] < removed[k]; ++i) v(i, k) = 0;
  }
  return v;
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
void Cholesky::keep(const Cholesky& old, std::span<const Index> kept,
                    std::span<const Index> removed, View z, int threads) {
  const Matrix rotations(2 * size(), std::ssize(removed));
  const auto part = [&](Index i) {
    return kept.subspan(l_.first(i), std::min(l_.height(i), std::ssize(kept) - l_.first(i)));
  };
  Wavefront strips(1);
  strips.run(kept.empty() ? 0 : l_.strip_of(std::ssize(kept) - 1) + 1, threads,
             [&](Index i, int /*worker*/) {
               const View mine = rows(l_.first(i), std::ssize(part(i)));
               const Matrix v = removed_columns(old.l_, part(i), removed);
               const Index early = l_.first(
                   std::max<Index>(i - 1, 0));  // columns that need not wait for the last strip
               for (Index j = 0; j <= i; ++j) {
                 if (j + 1 == i)
                   add_product(-1, mine.col_range(0, early), z.row_range(0, early),
                               z.row_range(l_.first(i), mine.rows));
                 const View tile = mine.col_range(l_.first(j), std::ssize(part(j)));
                 gather(old.l_, part(i), part(j), tile);
                 if (!strips.await(0, std::min(j + 1, i))) return false;
                 for (Index k = 0; k < v.cols && removed[k] < part(j).back(); ++k) {
                   double* turns = &rotations(2 * l_.first(j), k);
                   if (j < i) HWY_DYNAMIC_DISPATCH(rotate)(tile, turns, &v(0, k));
                   if (j == i) absorb(tile, turns, v.col(k));
                 }
               }
               solve_rows(l_.first(i), mine.rows, early, z);
               strips.advance(0);
               return true;
             });
}

// The new rows that fall in one strip are the solved columns of z, and then a small factorisation.
bool Cholesky::extend(Index from, View z) {
  for (Index count = 0; from < size(); from += count) {
    count = l_.first(l_.strip_of(from) + 1) - from;
    const View fresh = rows(from, count);
    transpose(z.block(0, 0, fresh.cols, count), fresh);
    Vector least(count);
    const Matrix corner(count, count);  // in the strip, it has no padding of its own
    copy(fresh.col_range(from, count), corner);
    if (!factorize_diagonal(fresh.col_range(0, from), corner, least)) return false;
    copy(corner, fresh.col_range(from, count));
    z = z.col_range(count, z.cols - count);
    solve_rows(from, count, 0, z);
  }
  return true;
}

bool Cholesky::update(const Cholesky& old, std::span<const Index> kept,
                      std::span<const Index> removed, View z, int threads) {
  keep(old, kept, removed, z, threads);
  return extend(std::ssize(kept), z);
}

}  // namespace kriga::impl
#endif
