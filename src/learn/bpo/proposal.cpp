#include "learn/bpo/proposal.hpp"

#include <boost/random/chi_squared_distribution.hpp>
#include <cmath>

#include "numerics/blas.hpp"
#include "numerics/substitution.hpp"
#include "numerics/weights.hpp"

namespace kriga::impl {
namespace {

constexpr double freedom = 6;

}  // namespace

// Correlations are shrunk, and variances floored, by how little the points can tell.
Proposal::Proposal(std::span<const Vector> points, ConstSpan weights, double independent)
    : centre_(points[0].size()), root_(std::ssize(centre_), std::ssize(centre_)) {
  constexpr Index draws = 512;
  const Index k = root_.rows;
  const Matrix spread(k, draws);
  for (Index j = 0; const Index i : resample(weights, draws, 0.5)) {
    std::ranges::copy(points[i], spread.col(j++).begin());
    for (Index a = 0; a < k; ++a) centre_[a] += points[i][a] / draws;
  }
  for (Index j = 0; j < draws; ++j) {
    for (Index a = 0; a < k; ++a) spread(a, j) -= centre_[a];
  }
  const double kept = independent / (independent + static_cast<double>(k));
  add_product(kept / draws, spread, transposed(spread), root_);
  for (Index a = 0; a < k; ++a) root_(a, a) = root_(a, a) / kept + 1e-16;
  cholesky(root_);
}

double Proposal::log_ratio(const Vector& z, const Vector& white) {
  const auto k = static_cast<double>(z.size());
  return (freedom + k) / 2 * std::log1p(dot(white, white) / freedom) - dot(z, z) / 2;
}

Proposal::State Proposal::at(const Vector& z) const {
  Vector white = z;
  for (std::size_t a = 0; a < z.size(); ++a) white[a] -= centre_[a];
  divide(as_row(white), transposed(root_));
  return {z, white, log_ratio(z, white)};
}

// The t is a scale mixture of normals. Draw the scale given the state, and take a
// preconditioned Crank–Nicolson step in that normal.
Proposal::State Proposal::move(const State& from, double step, Random& random) const {
  const Index k = root_.rows;
  boost::random::chi_squared_distribution<double> chi_squared(freedom + static_cast<double>(k));
  const double scale = std::sqrt((freedom + dot(from.white, from.white)) / chi_squared(random));
  State to{centre_, from.white, 0};
  for (Index b = 0; b < k; ++b) {
    to.white[b] = std::sqrt(1 - step * step) * to.white[b] + step * scale * random.normal();
    for (Index a = b; a < k; ++a) to.z[a] += root_(a, b) * to.white[b];
  }
  to.log_ratio = log_ratio(to.z, to.white);
  return to;
}

}  // namespace kriga::impl
