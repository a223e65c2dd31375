// Dense linear algebra on views: the one place that calls CBLAS and LAPACKE. Every call runs on
// the calling thread alone, and any number of threads may call at once.
#pragma once

#include "core/matrix.hpp"

namespace kriga::impl {

// A factor of a product: a view, or its transpose.
struct Operand {
  template <class T>
  Operand(BasicView<T> matrix) : view(matrix) {}  // NOLINT(google-explicit-constructor)

  ConstView view;
  bool transposed = false;
};

inline Operand transposed(Operand a) {
  a.transposed = !a.transposed;
  return a;
}

// C += scale · A B.
void add_product(double scale, Operand a, Operand b, View c);

// An n × rank matrix F with F Fᵀ = A, for a semidefinite A, which is destroyed. Pivots below
// `tolerance` count as zero. n³/3 flops.
Matrix semidefinite_root(View a, double tolerance);

// A = Q R for a tall A. A becomes Q, and the result is Rᵀ.
Matrix orthogonalize(View a);

// Symmetric, of order n. The last entry of `below` is not used.
struct Tridiagonal {
  Vector diagonal;
  Vector below;
};

// A = Q T Qᵀ, from A's lower triangle. A, which is not empty, becomes Q. 8n³/3 flops.
Tridiagonal tridiagonalize(View a);

Vector eigenvalues(Tridiagonal t);  // in increasing order

double dot(ConstSpan a, ConstSpan b);

}  // namespace kriga::impl
