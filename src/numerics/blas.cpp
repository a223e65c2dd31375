#include "numerics/blas.hpp"

#include <cblas.h>
#include <lapacke.h>

#include <numeric>
#include <utility>

#include "numerics/ticket.hpp"

namespace kriga::impl {
namespace {

int dim(Index size) { return static_cast<int>(size); }
CBLAS_TRANSPOSE flag(Operand a) { return a.transposed ? CblasTrans : CblasNoTrans; }
Index width(Operand a) { return a.transposed ? a.view.rows : a.view.cols; }

// Columns [first, first + count) of an operand.
ConstView columns(Operand a, Index first, Index count) {
  return a.transposed ? a.view.row_range(first, count) : a.view.col_range(first, count);
}

// y += scale · A x, for an operand x of one column.
void add_matrix_vector(double scale, Operand a, Operand x, double* y, Index y_step) {
  cblas_dgemv(CblasColMajor, flag(a), dim(a.view.rows), dim(a.view.cols), scale, a.view.data,
              dim(a.view.stride), x.view.data, dim(x.transposed ? x.view.stride : 1), 1, y,
              dim(y_step));
}

// Up to 10⁶ multiplications, OpenBLAS's AVX-512 kernels skip packing and run a third faster. A
// product into a small C is therefore cut along its inner dimension.
Index slice_depth(ConstView c, Index depth) {
  constexpr Index unpacked_limit = 1'000'000;
  constexpr Index thinnest = 64;
  const Index slice = unpacked_limit / (c.rows * c.cols);
  return slice < thinnest ? depth
                          : std::min({slice, c.cols < simd_width ? depth : c.cols + c.rows, depth});
}

}  // namespace

void add_product(double scale, Operand a, Operand b, View c) {
  const Index depth = width(a);
  if (c.empty() || depth == 0) return;
  // For up to four rows past a multiple of 8, OpenBLAS's small A B kernel calls malloc, and does
  // not check the result. Those rows go one by one.
  const Index over = c.rows % simd_width;
  if (!a.transposed && !b.transposed && c.rows > 1 && c.cols > 1 && over > 0 && over <= 4) {
    for (Index i = 0, height = std::max<Index>(c.rows - over, 1); i < c.rows;
         i += std::exchange(height, 1)) {
      add_product(scale, a.view.row_range(i, height), b, c.row_range(i, height));
    }
    return;
  }
  const Ticket ticket;
  if (c.cols == 1) return add_matrix_vector(scale, a, b, c.data, 1);
  if (c.rows == 1) return add_matrix_vector(scale, transposed(b), transposed(a), c.data, c.stride);
  const Index slice = slice_depth(c, depth);
  // Only a factor that is far larger than the caches has tiles so high. Those kernels cross a slice
  // by strides, which the processor does not foresee.
  const bool far = slice < depth && depth > 1024 && std::min(c.rows, c.cols) >= 96;
  for (Index k = 0; k < depth; k += slice) {
    const Index count = std::min(slice, depth - k);
    if (far) {
      prefetch(columns(a, k, count));
      prefetch(columns(transposed(b), k, count));
    }
    cblas_dgemm(CblasColMajor, flag(a), flag(b), dim(c.rows), dim(c.cols), dim(count), scale,
                columns(a, k, count).data, dim(a.view.stride),
                columns(transposed(b), k, count).data, dim(b.view.stride), 1, c.data,
                dim(c.stride));
  }
}

Matrix semidefinite_root(View a, double tolerance) {
  std::vector<lapack_int> pivots(a.rows);
  Vector work(2 * a.rows);
  lapack_int rank = 0;
  {
    const Ticket ticket;
    LAPACKE_dpstrf_work(LAPACK_COL_MAJOR, 'L', dim(a.rows), a.data, dim(a.stride), pivots.data(),
                        &rank, tolerance, work.data());
  }
  if (rank > 0 && a(0, 0) * a(0, 0) <= tolerance) rank = 0;  // LAPACK spares the first pivot
  Matrix root(a.rows, rank);
  for (Index j = 0; j < rank; ++j) {
    for (Index i = j; i < a.rows; ++i) root(pivots[i] - 1, j) = a(i, j);
  }
  return root;
}

Matrix orthogonalize(View a) {
  constexpr Index block = 32;
  Matrix triangle(a.cols, a.cols);
  if (a.empty()) return triangle;
  Vector reflectors(a.cols);
  Vector work(block * a.cols);
  const Ticket ticket;
  LAPACKE_dgeqrf_work(LAPACK_COL_MAJOR, dim(a.rows), dim(a.cols), a.data, dim(a.stride),
                      reflectors.data(), work.data(), dim(std::ssize(work)));
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = j; i < a.cols; ++i) triangle(i, j) = a(j, i);
  }
  LAPACKE_dorgqr_work(LAPACK_COL_MAJOR, dim(a.rows), dim(a.cols), dim(a.cols), a.data,
                      dim(a.stride), reflectors.data(), work.data(), dim(std::ssize(work)));
  return triangle;
}

Tridiagonal tridiagonalize(View a) {
  constexpr Index block = 12;  // LAPACK's 32 leaves more of the work to dgemv
  Tridiagonal t{Vector(a.rows), Vector(a.rows)};
  Vector reflectors(a.rows);
  Vector work(block * a.rows);
  const Ticket ticket;
  LAPACKE_dsytrd_work(LAPACK_COL_MAJOR, 'L', dim(a.rows), a.data, dim(a.stride), t.diagonal.data(),
                      t.below.data(), reflectors.data(), work.data(), dim(std::ssize(work)));
  LAPACKE_dorgtr_work(LAPACK_COL_MAJOR, 'L', dim(a.rows), a.data, dim(a.stride), reflectors.data(),
                      work.data(), dim(std::ssize(work)));
  return t;
}

Vector eigenvalues(Tridiagonal t) {
  const Ticket ticket;
  LAPACKE_dsterf_work(dim(std::ssize(t.diagonal)), t.diagonal.data(), t.below.data());
  return std::move(t.diagonal);
}

double dot(ConstSpan a, ConstSpan b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace kriga::impl
