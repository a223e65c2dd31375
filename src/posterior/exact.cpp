#include "posterior/exact.hpp"

#include <array>

#include "core/parallel.hpp"
#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

constexpr double most_jitter = 1e-6;  // as a share of the mean prior variance

}  // namespace

bool ExactInference::try_condition(ConstSpan theta) {
  begin(theta, 0);
  const double prior = mean_prior_variance();
  const double rounding = rounding_share(data_.size());
  const bool noisy = component_.noise_variance() > 0 || !data_.noise.empty();
  const std::array ladder{0.0, 2 * rounding, 30 * rounding, 1e-10, 1e-8, most_jitter};
  for (const double relative : ladder) {
    // The slightest steps give rough results, and serve only to keep a stated noise in sight.
    if (!noisy && relative > 0 && relative < 1e-10) continue;
    component_.jitter = relative * prior;
    if (!component_.factor.factorize(covariance(), threads())) continue;
    const bool finite = solve(data_.y);
    if (sound(prior)) return finite;
  }
  return false;
}

bool ExactInference::try_condition(ConstSpan theta, double jitter) {
  begin(theta, jitter);
  return component_.factor.factorize(covariance(), threads()) && solve(data_.y);
}

bool ExactInference::try_update(const Component& old, std::span<const Index> kept,
                                std::span<const Index> removed) {
  begin(old.theta, old.jitter);
  const Index added = data_.size() - std::ssize(kept);
  const Matrix z(data_.size(), added + whitened_.cols);
  const View targets = z.col_range(added, whitened_.cols);
  covariance()(0, std::ssize(kept), z.col_range(0, added), 0);
  write_targets(model_.mean(), data_.x, data_.y, targets);
  // A pass over the factor is bound by memory, and takes as long as many flops an entry would.
  const double flops = 8 * static_cast<double>(data_.size() * data_.size());
  if (!component_.factor.update(old.factor, kept, removed, z, threads_for(flops, threads())))
    return false;
  copy(targets, whitened_);
  return solve_whitened() && sound(mean_prior_variance());
}

// The pivots can pass while α lies along eigenvalues that are lost in rounding. And where jitter
// alone reconciles the data, it must keep the mean's error, ε k ‖α‖, within 10⁻⁵ √k.
bool ExactInference::sound(double prior) const {
  const double square = prior * dot(component_.alpha, component_.alpha);
  return component_.jitter >= most_jitter * prior / 2 ||
         (rounding_share(data_.size()) * square <= component_.trend.misfit &&
          (component_.jitter == 0 || square <= 2e21));
}

Cholesky::Fill ExactInference::covariance() {
  return [this](Index row, Index col, View tile, int worker) {
    kernel_tile(row, col, tile, worker);
    const double shared_noise = component_.noise_variance() + component_.jitter;
    for (Index i = std::max(row, col); i < std::min(row + tile.rows, col + tile.cols); ++i) {
      tile(i - row, i - col) += shared_noise + data_.known_noise(i);
    }
  };
}

}  // namespace kriga::impl
