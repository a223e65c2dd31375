#include "numerics/cholesky.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "numerics/blas.hpp"
#include "numerics/squares.hpp"
#include "numerics/substitution.hpp"

namespace kriga::impl {
namespace {

// The tiles (i, j) with i ≥ j, column by column.
std::vector<std::pair<Index, Index>> lower_tiles(Index count) {
  std::vector<std::pair<Index, Index>> tiles;
  tiles.reserve(count * (count + 1) / 2);
  for (Index j = 0; j < count; ++j) {
    for (Index i = j; i < count; ++i) tiles.emplace_back(i, j);
  }
  return tiles;
}

}  // namespace

// A squared pivot that is no larger than its own rounding error is a failure; so is NaN.
bool Cholesky::factorize_diagonal(ConstView left, View tile, Span least) const {
  for (Index i = 0; i < tile.rows; ++i) least[i] = rounding_share(size()) * tile(i, i);
  add_product(-1, left, transposed(left), tile);
  if (!cholesky(tile)) return false;
  for (Index i = 0; i < tile.rows; ++i) {
    if (!(tile(i, i) * tile(i, i) > least[i])) return false;
  }
  return true;
}

// Left-looking: Lᵢⱼ = (Aᵢⱼ − Σₖ Lᵢₖ Lⱼₖᵀ) Lⱼⱼ⁻ᵀ over k < j. A task waits only for the tiles that it
// reads, so the next column starts while this one finishes.
bool Cholesky::factorize(const Fill& fill, int threads) {
  const auto tasks = lower_tiles(l_.count());
  Wavefront tiles(l_.count());  // that each strip has finished
  Vector least(size());
  return tiles.run(std::ssize(tasks), threads, [&](Index task, int worker) {
    const auto [i, j] = tasks[task];
    const View tile = l_.tile(i, j);
    fill(l_.first(i), l_.first(j), tile, worker);
    if (!tiles.await(i, j) || !tiles.await(j, j)) return false;
    if (i == j) {
      if (!factorize_diagonal(l_.tiles(i, 0, j), tile, Span(least).subspan(l_.first(i))))
        return false;
    } else {
      add_product(-1, l_.tiles(i, 0, j), transposed(l_.tiles(j, 0, j)), tile);
      if (!tiles.await(j, j + 1)) return false;
      divide(tile, transposed(l_.tile(j, j)));
    }
    tiles.advance(i);
    return true;
  });
}

void Cholesky::rescale(double c) {
  for (Index i = 0; i < l_.count(); ++i) scale(std::sqrt(c), l_.strip(i));
}

double Cholesky::log_determinant() const {
  double sum = 0;
  for (Index j = 0; j < l_.count(); ++j) {
    const View tile = l_.tile(j, j);
    for (Index i = 0; i < tile.rows; ++i) sum += std::log(tile(i, i));
  }
  return 2 * sum;
}

// Large batches use each tile of L well once it is in the cache; small ones share out evenly. Past
// these sizes, a batch by a strip is too large for OpenBLAS to multiply without packing.
Index Cholesky::batch_size(Index count) const {
  if (l_.height(0) <= 32) return std::clamp<Index>(ceil_div(count, 1536) * 96, 96, 384);
  const Index most = l_.height(0) <= 64 ? 192 : 160;
  return ceil_div(count, 64 * ceil_div(count, 2 * most)) * 32;
}

void Cholesky::forward_from(Index from, View x) const {
  for (Index j = from; j < l_.count(); ++j) {
    const Index known = l_.first(j) - l_.first(from);
    const View next = x.col_range(known, l_.height(j));
    subtract_rows(x.col_range(0, known), transposed(l_.tiles(j, from, j)), next);
    divide(next, transposed(l_.tile(j, j)));
  }
}

void Cholesky::forward_columns(View z) const {
  for (Index i = 0; i < l_.count(); ++i) solve_rows(l_.first(i), l_.height(i), 0, z);
}

View Cholesky::rows(Index first, Index count) const {
  const Index strip = l_.strip_of(first);
  return l_.strip(strip).block(first - l_.first(strip), 0, count, first + count);
}

void Cholesky::solve_rows(Index first, Index count, Index from, View z) const {
  const View l = rows(first, count);
  const View next = z.row_range(first, count);
  add_product(-1, l.col_range(from, first - from), z.row_range(from, first - from), next);
  for (Index k = 0; k < z.cols; ++k)
    divide(as_row(next.col(k)), transposed(l.col_range(first, count)));
}

void Cholesky::backward_strip(Index j, Index from, Index to, View x) const {
  const View next = x.col_range(l_.first(j), l_.height(j));
  if (j < to) divide(next, l_.tile(j, j));
  const View left = l_.tiles(j, from, std::min(j, to));
  subtract_rows(next, left, x.col_range(l_.first(from), left.cols));
}

void Cholesky::backward(View x) const {
  for (Index j = l_.count() - 1; j >= 0; --j) backward_strip(j, 0, l_.count(), x);
}

// A task has some columns of tiles, and takes each strip below them as soon as that is solved.
void Cholesky::backward_shared(View x, int threads) const {
  constexpr Index width = 16;
  const Index count = l_.count();
  if (count <= 2 * width) return backward(x);
  Wavefront solved(1);
  solved.run(ceil_div(count, width), threads, [&](Index task, int /*worker*/) {
    const Index to = count - task * width;
    const Index from = std::max<Index>(to - width, 0);
    for (Index j = count - 1; j >= from; --j) {
      if (j >= to && !solved.await(0, count - j)) return false;
      backward_strip(j, from, to, x);
      if (j < to) solved.advance(0);
    }
    return true;
  });
}

void Cholesky::invert_rows(Index first, View rows) const {
  const Index strip = l_.strip_of(first);
  fill(rows, 0);
  for (Index k = 0; k < rows.rows; ++k) rows(k, first - l_.first(strip) + k) = 1;
  forward_from(strip, rows);
}

void Cholesky::invert(Strips& u, int threads) const {
  parallel_for(u.count(), threads,
               [&](Index i, int /*worker*/) { invert_rows(u.first(i), u.strip(i)); });
}

Vector Cholesky::inverse_diagonal(int threads) const {
  // A factor that is far larger than the caches is read less often by more rows at a time.
  const Index height = l_.height(0) > 64 ? batch_size(size()) : std::max<Index>(l_.height(0), 1);
  Vector diagonal(size());
  std::vector<Matrix> batches(threads);
  parallel_for(ceil_div(size(), height), threads, [&](Index task, int worker) {
    if (batches[worker].empty()) batches[worker] = Matrix(height, size());
    const Index first = task * height;
    const View rows = batches[worker].block(0, 0, std::min(height, size() - first),
                                            size() - l_.first(l_.strip_of(first)));
    invert_rows(first, rows);
    add_row_squares(1, rows, Span(diagonal).subspan(first));
  });
  return diagonal;
}

}  // namespace kriga::impl
