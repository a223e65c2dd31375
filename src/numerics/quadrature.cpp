#include "numerics/quadrature.hpp"

#include <cmath>
#include <utility>

#include "numerics/blas.hpp"

namespace kriga::impl {

// The orthonormal Hermite polynomials obey √(k + 1) hₖ₊₁ = z hₖ − √k hₖ₋₁. The points are the
// eigenvalues of that recurrence (Golub and Welsch 1969), and the weights are 1/Σ hₖ².
Quadrature gauss_hermite(Index order) {
  Tridiagonal recurrence{Vector(order), Vector(order)};
  for (Index k = 0; k < order; ++k) recurrence.below[k] = std::sqrt(k + 1);
  Quadrature rule{eigenvalues(recurrence), {}};
  for (const double z : rule.points) {
    double before = 0;
    double h = 1;
    double sum = 0;
    for (Index k = 0; k < order; ++k) {
      sum += h * h;
      before = std::exchange(h, (z * h - std::sqrt(k) * before) / recurrence.below[k]);
    }
    rule.weights.push_back(1 / sum);
  }
  return rule;
}

}  // namespace kriga::impl
