#include "posterior/exact.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

constexpr double most_jitter = 1e-6;  // as a share of the mean prior variance

std::vector<KernelDriver> drivers_for(const Kernel& kernel, Index points, int thread_limit) {
  const int threads = threads_for(conditioning_flops(kernel, points), thread_limit);
  std::vector<KernelDriver> drivers;
  drivers.reserve(threads);
  for (int i = 0; i < threads; ++i) drivers.emplace_back(kernel);
  return drivers;
}

}  // namespace

ExactInference::ExactInference(const Model& model, const Data& data, int thread_limit,
                               Cholesky spare)
    : model_(model),
      data_(data),
      drivers_(drivers_for(model.kernel(), data.size(), thread_limit)),
      whitened_(data.size(), model.mean().free_count() + 1) {
  component_.factor = Cholesky(data.size(), std::move(spare));
}

void ExactInference::begin(ConstSpan theta, double jitter) {
  component_.theta.assign(theta.begin(), theta.end());
  component_.coefficients = model_.coefficients(theta);
  component_.jitter = jitter;
}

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
    const bool finite = whiten_and_solve();
    if (sound(prior)) return finite;
  }
  return false;
}

bool ExactInference::try_condition(ConstSpan theta, double jitter) {
  begin(theta, jitter);
  return component_.factor.factorize(covariance(), threads()) && whiten_and_solve();
}

bool ExactInference::try_update(const Component& old, std::span<const Index> kept,
                                std::span<const Index> removed) {
  begin(old.theta, old.jitter);
  const Index added = data_.size() - std::ssize(kept);
  const Matrix z(data_.size(), added + whitened_.cols);
  const View targets = z.col_range(added, whitened_.cols);
  covariance()(0, std::ssize(kept), z.col_range(0, added), 0);
  write_targets(model_.mean(), data_, targets);
  // A pass over the factor is bound by memory, and takes as long as many flops an entry would.
  const double flops = 8 * static_cast<double>(data_.size() * data_.size());
  if (!component_.factor.update(old.factor, kept, removed, z, threads_for(flops, threads())))
    return false;
  copy(targets, whitened_);
  solve();
  return std::isfinite(component_.log_evidence) && sound(mean_prior_variance());
}

// The pivots can pass while α lies along eigenvalues that are lost in rounding. And where jitter
// alone reconciles the data, it must keep the mean's error, ε k ‖α‖, within 10⁻⁵ √k.
bool ExactInference::sound(double prior) const {
  const double square = prior * dot(component_.alpha, component_.alpha);
  return component_.jitter >= most_jitter * prior / 2 ||
         (rounding_share(data_.size()) * square <= component_.trend.misfit &&
          (component_.jitter == 0 || square <= 2e21));
}

void ExactInference::condition(ConstSpan theta) {
  if (try_condition(theta)) return;
  fail(Cause::numerical, "the covariance of the data is zero or overflows, at ",
       model_.kernel_text(theta), " with ", Model::likelihood_text(theta),
       "; bring the variances nearer to the scale of y");
}

double ExactInference::mean_prior_variance() {
  Vector variances(data_.size());
  drivers_[0].diagonal(component_.coefficients, data_.x, variances);
  return std::reduce(variances.begin(), variances.end()) /
         static_cast<double>(std::max<Index>(data_.size(), 1));
}

Cholesky::Fill ExactInference::covariance() {
  return [this](Index row, Index col, View tile, int worker) {
    drivers_[worker].values(component_.coefficients, data_.x.row_range(row, tile.rows),
                            data_.x.row_range(col, tile.cols), tile);
    const double shared_noise = component_.noise_variance() + component_.jitter;
    for (Index i = std::max(row, col); i < std::min(row + tile.rows, col + tile.cols); ++i) {
      tile(i - row, i - col) += shared_noise + data_.known_noise(i);
    }
  };
}

// False if the evidence is not finite.
bool ExactInference::whiten_and_solve() {
  write_targets(model_.mean(), data_, whitened_);
  component_.factor.forward_columns(whitened_);
  solve();
  return std::isfinite(component_.log_evidence);
}

void ExactInference::solve() {
  Component& c = component_;
  c.alpha.resize(data_.size());
  c.trend.fit(whitened_, c.alpha);
  c.factor.backward(as_row(c.alpha));
  c.log_evidence = c.trend.log_evidence(c.factor.log_determinant());
}

// Under a flat prior on β the best factor is misfit/(n − p), and the broad prior is all but flat.
double ExactInference::fit_scale(Interval allowed) {
  const auto spare = static_cast<double>(data_.size() - model_.mean().free_count());
  const double c =
      spare > 0 ? std::clamp(component_.trend.misfit / spare, allowed.low, allowed.high) : 1;
  model_.parameters().rescale(c, component_.theta);
  component_.coefficients = model_.coefficients(component_.theta);
  component_.jitter *= c;
  component_.factor.rescale(c);
  scale(1 / std::sqrt(c), whitened_);
  solve();
  return c;
}

void ExactInference::pull_back(ConstView a, ConstView b, const Strips& f, Span by_theta) {
  const Index noise = model_.kernel().coefficient_count();
  const Matrix by_strip(noise + 1, f.count());  // summed afterwards, in a fixed order
  const Matrix tiles(f.height(0), f.height(0) * threads());
  parallel_for(f.count(), threads(), [&](Index task, int worker) {
    const Index i = f.count() - 1 - task;
    for (Index j = 0; j <= i; ++j) {
      const View g = tiles.block(0, worker * tiles.rows, f.height(i), f.height(j));
      const double weight = j < i ? 1 : 0.5;  // a tile below the diagonal stands for two
      fill(g, 0);
      add_product(weight, f.rows_of(a, i), transposed(f.rows_of(b, j)), g);
      f.add_gram_tile(-weight, i, j, g);
      drivers_[worker].add_gradient(component_.coefficients, f.rows_of(data_.x, i),
                                    f.rows_of(data_.x, j), g, by_strip.col(i));
      for (Index k = 0; j == i && k < g.rows; ++k) by_strip(noise, i) += g(k, k);
    }
  });
  Vector by_coefficient(noise + 1);
  for (Index i = 0; i < f.count(); ++i) {
    for (Index k = 0; k <= noise; ++k) by_coefficient[k] += by_strip(k, i);
  }
  if (component_.jitter > 0) add_jitter_gradient(by_coefficient[noise], by_coefficient);
  model_.parameters().pull_back(component_.theta, by_coefficient, by_theta);
}

// Jitter is a share of the mean of K's diagonal, so it moves with θ.
void ExactInference::add_jitter_gradient(double trace, Span by_coefficient) {
  const Matrix g(simd_width, simd_width);
  const double share = component_.jitter / mean_prior_variance();
  for (Index k = 0; k < simd_width; ++k)
    g(k, k) = trace * share / static_cast<double>(data_.size());
  for (Index first = 0; first < data_.size(); first += simd_width) {
    const ConstView x = data_.x.row_range(first, std::min(simd_width, data_.size() - first));
    drivers_[0].add_gradient(component_.coefficients, x, x, g, by_coefficient);
  }
}

void make_components(Index count, double flops, Posterior& posterior,
                     const std::function<Component(Index, int)>& make) {
  posterior.components.clear();
  posterior.components.resize(count);
  const int threads = threads_for(flops * static_cast<double>(count), posterior.thread_limit);
  parallel_for(count, threads, [&](Index c, int /*worker*/) {
    posterior.components[c] = make(c, count > 1 ? 1 : posterior.thread_limit);
  });
}

void condition_at(std::span<const Vector> thetas, Posterior& posterior) {
  const double flops = conditioning_flops(posterior.model->kernel(), posterior.data->size());
  make_components(std::ssize(thetas), flops, posterior, [&](Index c, int thread_limit) {
    ExactInference inference(*posterior.model, *posterior.data, thread_limit);
    inference.condition(thetas[c]);
    return std::move(inference).component();
  });
}

}  // namespace kriga::impl
