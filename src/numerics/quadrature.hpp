// Expectations under a standard normal.
#pragma once

#include "core/matrix.hpp"

namespace kriga::impl {

// E g(z) ≈ Σ weights[k] g(points[k]).
struct Quadrature {
  Vector points;
  Vector weights;
};

// Exact for polynomials of degree below 2 · order. O(order²).
Quadrature gauss_hermite(Index order);

}  // namespace kriga::impl
