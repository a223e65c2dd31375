#include "numerics/cholesky.hpp"

#include <atomic>
#include <cmath>
#include <thread>

#include "core/parallel.hpp"
#include "numerics/blas.hpp"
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

// A squared pivot that is no larger than its
// own rounding error is a failure; so is NaN.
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
  std::vector<std::atomic<Index>> finished(l_.count());  // tiles of each strip
  std::atomic<bool> failed = false;
  Vector least(size());
  const auto await = [&](Index strip, Index tiles) {
    while (finished[strip] < tiles && !failed) std::this_thread::yield();
    return !failed;
  };
  const auto compute = [&](Index i, Index j, int worker) {
    const View tile = l_.tile(i, j);
    fill(l_.first(i), l_.first(j), tile, worker);
    if (!await(i, j) || !await(j, j)) return;
    if (i == j) {
      const Span pivots = Span(least).subspan(l_.first(i));
      if (!factorize_diagonal(l_.tiles(i, 0, j), tile, pivots)) failed = true;
    } else {
      add_product(-1, l_.tiles(i, 0, j), transposed(l_.tiles(j, 0, j)), tile);
      if (!await(j, j + 1)) return;
      divide(tile, transposed(l_.tile(j, j)));
    }
    ++finished[i];
  };
  parallel_for(std::ssize(tasks), threads, [&](Index task, int worker) {
    try {
      if (!failed) compute(tasks[task].first, tasks[task].second, worker);
    } catch (...) {
      failed = true;  // others may be waiting
      throw;
    }
  });
  return !failed;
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

void Cholesky::forward_from(Index from, View x) const {
  for (Index j = from, known = 0; known < x.cols; known += l_.height(j++)) {
    const View next = x.col_range(known, std::min(l_.height(j), x.cols - known));
    add_product(-1, x.col_range(0, known), transposed(l_.tiles(j, from, j).row_range(0, next.cols)), next);
    divide(next, transposed(l_.tile(j, j).block(0, 0, next.cols, next.cols)));
  }
}

void Cholesky::backward(View x) const {
  for (Index j = l_.count() - 1; j >= 0; --j) {
    const View next = x.col_range(l_.first(j), l_.height(j));
    divide(next, l_.tile(j, j));
    add_product(-1, next, l_.tiles(j, 0, j), x.col_range(0, l_.first(j)));
  }
}

void Cholesky::invert(Strips& u, int threads) const {
  parallel_for(u.count(), threads, [&](Index i, int /*worker*/) {
    const View rows = u.strip(i);
    fill(rows, 0);
    for (Index k = 0; k < rows.rows; ++k) rows(k, k) = 1;
    forward_from(i, rows);
  });
}

}  // namespace kriga::impl
