#include "loop/bandit/belief.hpp"

#include "acquire/merit.hpp"
#include "model/data.hpp"
#include "numerics/blas.hpp"
#include "numerics/squares.hpp"
#include "numerics/substitution.hpp"

namespace kriga::impl {

// Potter's square-root filter. With a the arm's row of the root, the covariances are c = root a,
// the reward's variance is s = aᵀa + noise, and root ← root − c aᵀ/(s + √(s · noise)).
void ArmBelief::observe(Index arm, double reward, double weight) {
  const Vector a = flattened(root.row_range(arm, 1));
  Vector c(mean.size());
  add_product(1, root, as_column(a), as_column(c));
  const double own = noise / std::max(weight, 1e-30);
  const double s = dot(a, a) + own;
  add_product(-1 / (s + std::sqrt(s) * std::sqrt(own)), as_column(c), transposed(as_column(a)),
              root);
  const double surprise = reward - mean[arm];
  for (std::size_t i = 0; i < c.size(); ++i) {
    const double gain = c[i] / s;
    mean[i] += gain * surprise;
    variance[i] = std::max(variance[i] - gain * c[i], 0.0);
  }
}

// With C the covariances of all arms with the awaited, and L Lᵀ that of the awaited rewards, the
// variances fall by the row squares of C L⁻ᵀ.
Vector ArmBelief::bounds(std::span<const Index> arms, ConstSpan sds,
                         std::span<const Locus* const> awaited) const {
  Vector left = variance;
  if (!awaited.empty()) {
    std::map<Index, double> counts;
    for (const Locus* locus : awaited) ++counts[locus->arm];
    const Matrix rows(std::ssize(counts), root.cols);
    const Matrix c(root.rows, rows.rows);
    const Matrix l(rows.rows, rows.rows);
    for (Index k = 0; const auto& [arm, count] : counts)
      copy(root.row_range(arm, 1), rows.row_range(k++, 1));
    add_product(1, root, transposed(rows), c);
    for (Index k = 0; const auto& [arm, count] : counts) {
      copy(c.row_range(arm, 1), l.row_range(k, 1));
      l(k, k) += noise / count + 1e-12 * l(k, k);
      ++k;
    }
    if (cholesky(l)) {
      divide(c, transposed(l));
      add_row_squares(-1, c, left);
    }
  }
  Vector values(arms.size());
  for (std::size_t i = 0; i < arms.size(); ++i)
    values[i] = confidence_bound(Normal{mean[arms[i]], std::max(left[arms[i]], 0.0)}, sds[i]);
  return values;
}

Vector ArmBelief::draw(std::span<const Index> arms, Random& random) const {
  Vector z(root.cols);
  for (double& entry : z) entry = random.normal();
  Vector all = mean;
  add_product(1, root, as_column(z), as_column(all));
  Vector values(arms.size());
  for (std::size_t i = 0; i < arms.size(); ++i) values[i] = all[arms[i]];
  return values;
}

}  // namespace kriga::impl
