#include "posterior/trend.hpp"

#include "numerics/blas.hpp"
#include "numerics/normal.hpp"
#include "numerics/substitution.hpp"

namespace kriga::impl {

void write_targets(const Mean& mean, ConstView x, ConstSpan y, View columns) {
  const Index p = mean.free_count();
  for (Index i = 0; i < x.rows; ++i) {
    for (Index k = 0; k < p; ++k) columns(i, k) = mean.basis(x, i, k);
    columns(i, p) = y[i] - mean.known(x, i);
  }
}

// β minimises ‖z − L⁻¹Hβ‖² + ‖β‖². QR of L⁻¹H stacked on I solves that without squaring its
// condition number, so collinear inputs are harmless.
void Trend::fit(ConstView whitened, Span residual) {
  const Index n = whitened.rows;
  const Index p = whitened.cols - 1;
  if (q.rows != n + p || q.cols != p) q = Matrix(n + p, p);
  copy(whitened.col_range(0, p), q);
  fill(q.row_range(n, p), 0);
  for (Index k = 0; k < p; ++k) q(n + k, k) = 1;
  r = orthogonalize(q);

  beta.assign(p, 0);
  copy(whitened.col_range(p, 1), as_column(residual));
  add_product(1, as_row(residual), basis(), as_row(beta));
  add_product(-1, basis(), as_column(beta), as_column(residual));
  divide(as_row(beta), r);
  misfit = dot(residual, residual) + dot(beta, beta);
}

double Trend::log_evidence(double log_determinant) const {
  for (Index k = 0; k < r.rows; ++k) log_determinant += 2 * std::log(std::abs(r(k, k)));
  return -(misfit + log_determinant + static_cast<double>(basis().rows) * log_two_pi) / 2;
}

}  // namespace kriga::impl
