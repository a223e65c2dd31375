// Kernel quadrature. The chosen nodes and weights w minimise the distance between their mixture and
// the whole, wᵀG w − 2 wᵀb, under a similarity G of nodes whose mean over the whole is b. It has
// two parts. One compares the nodes' predictions at the data; the other, a Gaussian of the distance
// in log θ, stands in for their predictions everywhere else.
#include "learn/bpo/thinning.hpp"

#include <numeric>

#include "kernel/driver.hpp"
#include "model/kernel_formula.hpp"
#include "numerics/blas.hpp"
#include "numerics/substitution.hpp"
#include "numerics/weights.hpp"

namespace kriga::impl {
namespace {

struct Similarity {
  Matrix gram;  // among the candidates
  Vector mean;  // of each with the whole
};

// Those with weight, scaled to sum to one.
Thinned positive_part(std::span<const Index> nodes, ConstSpan weights, double least = 0) {
  Thinned kept;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] <= least) continue;
    kept.nodes.push_back(nodes[i]);
    kept.weights.push_back(weights[i]);
  }
  scale(1 / std::reduce(kept.weights.begin(), kept.weights.end()), as_column(kept.weights));
  return kept;
}

// Centres the means of a mixture's components, and returns its variance. `variances` become the
// components' second moments about the centre.
double centre(Span means, Span variances, ConstSpan weights) {
  const double mean = dot(means, weights);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    means[i] -= mean;
    variances[i] += means[i] * means[i];
  }
  return dot(variances, weights);
}

// A row for each node: its predictions' first two moments, less the whole's, in the whole's units.
Matrix moments_of(const Nodes& nodes, const Thinned& whole) {
  Matrix moments(std::ssize(whole.nodes), std::ssize(nodes[whole.nodes[0]].predictions));
  for (Index i = 0; i < moments.rows; ++i)
    copy(as_row(nodes[whole.nodes[i]].predictions), moments.row_range(i, 1));
  const double share = std::sqrt(2 / static_cast<double>(std::max<Index>(moments.cols, 1)));
  for (Index k = 0; k < moments.cols; k += 2) {
    const double variance = centre(moments.col(k), moments.col(k + 1), whole.weights);
    for (double& first : moments.col(k))
      first = variance > 0 ? share * first / std::sqrt(variance) : 0;
    for (double& second : moments.col(k + 1))
      second = variance > 0 ? share * (second / variance - 1) / 2 : 0;
  }
  return moments;
}

// A row for each node: log θ, with each column of variance 1/axes.
Matrix places_of(const Nodes& nodes, const Thinned& whole) {
  const auto axes = static_cast<double>(nodes[0].place.size());
  Matrix places(std::ssize(whole.nodes), std::ssize(nodes[0].theta));
  Vector squares(places.rows);
  for (Index k = 0; k < places.cols; ++k) {
    for (Index i = 0; i < places.rows; ++i)
      places(i, k) = std::log(nodes[whole.nodes[i]].theta[k] + 1e-300);
    std::ranges::fill(squares, 0);
    const double variance = centre(places.col(k), squares, whole.weights);
    scale(variance > 0 ? 1 / std::sqrt(axes * variance) : 0, places.col_range(k, 1));
  }
  return places;
}

Matrix rows_of(ConstView a, std::span<const Index> rows) {
  Matrix part(std::ssize(rows), a.cols);
  for (Index i = 0; i < part.rows; ++i) copy(a.row_range(rows[i], 1), part.row_range(i, 1));
  return part;
}

Similarity similarity(const Nodes& nodes, const Thinned& whole, std::span<const Index> candidates) {
  constexpr Index band = 64;
  constexpr double precision = 2;
  const Matrix all = places_of(nodes, whole);
  const Matrix some = rows_of(all, candidates);

  Kernel gaussian;
  gaussian.add_leaf({&type_of("se"), indices_below(all.cols)});
  Vector coefficients(gaussian.coefficient_count(), precision);
  coefficients[0] = 0.5;  // the variance
  KernelDriver driver(gaussian);

  Similarity found{Matrix(some.rows, some.rows), Vector(some.rows)};
  const Matrix tile(some.rows, band);
  for (Index first = 0; first < all.rows; first += band) {
    const View part = tile.col_range(0, std::min(band, all.rows - first));
    driver.values(coefficients, some, all.row_range(first, part.cols), part);
    add_product(1, part, as_column(whole.weights).row_range(first, part.cols),
                as_column(found.mean));
  }
  driver.values(coefficients, some, some, found.gram);
  const Matrix moments = rows_of(moments_of(nodes, whole), candidates);
  add_product(1, moments, transposed(moments), found.gram);
  // A constant holds the weights' sum at 1, and a ridge lets twins factorise.
  constexpr double constant = 10;
  for (Index j = 0; j < some.rows; ++j) {
    for (double& entry : found.gram.col(j)) entry += constant;
    found.gram(j, j) *= 1 + 1e-8;
    found.mean[j] += constant;
  }
  return found;
}

// The best weights on the chosen candidates, after dropping any that would be negative.
void reweigh(const Similarity& similarity, Thinned& chosen) {
  for (;;) {
    const Matrix factor(std::ssize(chosen.nodes), std::ssize(chosen.nodes));
    chosen.weights.clear();
    for (Index b = 0; b < factor.cols; ++b) {
      for (Index a = b; a < factor.rows; ++a)
        factor(a, b) = similarity.gram(chosen.nodes[a], chosen.nodes[b]);
      chosen.weights.push_back(similarity.mean[chosen.nodes[b]]);
    }
    cholesky(factor);
    divide(as_row(chosen.weights), transposed(factor));
    divide(as_row(chosen.weights), factor);
    const auto least = std::ranges::min_element(chosen.weights);
    if (*least > 0) return;
    chosen.nodes.erase(chosen.nodes.begin() + (least - chosen.weights.begin()));
  }
}

// Orthogonal matching pursuit.
Thinned pursue(const Similarity& similarity, Index most) {
  Thinned chosen;
  std::vector<bool> tried(similarity.mean.size());
  while (std::ssize(chosen.nodes) < most) {
    Vector lack = similarity.mean;
    for (std::size_t c = 0; c < chosen.nodes.size(); ++c) {
      const ConstSpan column = similarity.gram.col(chosen.nodes[c]);
      for (std::size_t j = 0; j < lack.size(); ++j) lack[j] -= chosen.weights[c] * column[j];
    }
    for (Index j = 0; j < std::ssize(lack); ++j)
      lack[j] = tried[j] ? 0 : lack[j] / std::sqrt(similarity.gram(j, j));
    const Index best = std::ranges::max_element(lack) - lack.begin();
    if (lack[best] <= 0) break;
    tried[best] = true;
    chosen.nodes.push_back(best);
    reweigh(similarity, chosen);
  }
  return chosen;
}

}  // namespace

// Only typical nodes are candidates: one of no weight could match well here and be wild elsewhere.
Thinned thin(const Nodes& nodes, ConstSpan weights, Index most) {
  Thinned whole = positive_part(indices_below(std::ssize(nodes)), weights,
                                1e-5 / static_cast<double>(nodes.size()));
  if (std::ssize(whole.nodes) <= most) return whole;

  std::vector<Index> candidates =
      resample(whole.weights, 4 * most + std::min<Index>(std::ssize(whole.nodes) / 4, 600), 0.5);
  candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
  Thinned chosen = pursue(similarity(nodes, whole, candidates), most);
  for (Index& index : chosen.nodes) index = whole.nodes[candidates[index]];
  return positive_part(chosen.nodes, chosen.weights);
}

}  // namespace kriga::impl
