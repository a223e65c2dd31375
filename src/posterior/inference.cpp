#include "posterior/inference.hpp"

#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

std::vector<KernelDriver> drivers_for(const Kernel& kernel, Index points, int thread_limit) {
  const int threads = threads_for(conditioning_flops(kernel, points), thread_limit);
  std::vector<KernelDriver> drivers;
  drivers.reserve(threads);
  for (int i = 0; i < threads; ++i) drivers.emplace_back(kernel);
  return drivers;
}

}  // namespace

Inference::Inference(const Model& model, const Data& data, int thread_limit, Cholesky spare)
    : model_(model),
      data_(data),
      whitened_(data.size(), model.mean().free_count() + 1),
      drivers_(drivers_for(model.kernel(), data.size(), thread_limit)) {
  component_.factor = Cholesky(data.size(), std::move(spare));
}

void Inference::begin(ConstSpan theta, double jitter) {
  component_.theta.assign(theta.begin(), theta.end());
  component_.coefficients = model_.coefficients(theta);
  component_.jitter = jitter;
}

void Inference::condition(ConstSpan theta) {
  if (try_condition(theta)) return;
  fail(Cause::numerical, "the covariance of the data is zero or overflows, at ",
       model_.kernel_text(theta), " with ", model_.likelihood_text(theta),
       "; bring the variances nearer to the scale of y");
}

void Inference::kernel_tile(Index row, Index col, View tile, int worker) {
  drivers_[worker].values(component_.coefficients, data_.x.row_range(row, tile.rows),
                          data_.x.row_range(col, tile.cols), tile);
}

Vector Inference::prior_variances() {
  Vector variances(data_.size());
  drivers_[0].diagonal(component_.coefficients, data_.x, variances);
  return variances;
}

double Inference::mean_prior_variance() {
  const Vector variances = prior_variances();
  return std::reduce(variances.begin(), variances.end()) /
         static_cast<double>(std::max<Index>(data_.size(), 1));
}

bool Inference::solve(ConstSpan y) {
  write_targets(model_.mean(), data_.x, y, whitened_);
  component_.factor.forward_columns(whitened_);
  return solve_whitened();
}

bool Inference::solve_whitened() {
  Component& c = component_;
  inverted_ = false;
  c.alpha.resize(data_.size());
  c.trend.fit(whitened_, c.alpha);
  c.factor.backward_shared(as_row(c.alpha), threads());
  c.log_evidence = c.trend.log_evidence(c.factor.log_determinant());
  return std::isfinite(c.log_evidence);
}

const Precision& Inference::precision() {
  if (!precision_) precision_.emplace(data_.size(), model_.mean().free_count());
  if (!inverted_) precision_->compute(component_, threads());
  inverted_ = true;
  return *precision_;
}

// Under a flat prior on β the best factor is misfit/(n − p), and the broad prior is all but flat.
double Inference::fit_scale(Interval allowed) {
  const auto spare = static_cast<double>(data_.size() - model_.mean().free_count());
  const double c =
      spare > 0 ? std::clamp(component_.trend.misfit / spare, allowed.low, allowed.high) : 1;
  model_.parameters().rescale(c, component_.theta);
  component_.coefficients = model_.coefficients(component_.theta);
  component_.jitter *= c;
  component_.factor.rescale(c);
  scale(1 / std::sqrt(c), whitened_);
  solve_whitened();
  return c;
}

void Inference::pull_back(ConstView a, ConstView b, const Strips& f, Span by_theta) {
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
void Inference::add_jitter_gradient(double trace, Span by_coefficient) {
  const Matrix g(simd_width, simd_width);
  const double share = component_.jitter / mean_prior_variance();
  for (Index k = 0; k < simd_width; ++k)
    g(k, k) = trace * share / static_cast<double>(data_.size());
  for (Index first = 0; first < data_.size(); first += simd_width) {
    const ConstView x = data_.x.row_range(first, std::min(simd_width, data_.size() - first));
    drivers_[0].add_gradient(component_.coefficients, x, x, g, by_coefficient);
  }
}

}  // namespace kriga::impl
