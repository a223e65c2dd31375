#include "posterior/joint.hpp"

#include <cmath>
#include <limits>

#include "core/parallel.hpp"
#include "numerics/blas.hpp"
#include "numerics/random.hpp"
#include "numerics/weights.hpp"
#include "posterior/marginals.hpp"
#include "posterior/predictor.hpp"

namespace kriga::impl {
namespace {

constexpr Index band = 96;  // the most points in one task
constexpr Index draws_each = 32;

// A multiple of 16 that cuts m points into an even number of like parts.
Index band_for(Index m) { return m <= band ? band : ceil_div(m, 32 * ceil_div(m, 2 * band)) * 16; }

// One component's Gaussian over the points.
class Joint {
 public:
  Joint(const Posterior& posterior, const Points& x)
      : mean(x.size()),
        covariance(x.size(), x.size()),
        posterior_(posterior),
        x_(x.size(), x.dimension()),
        band_(band_for(x.size())) {
    x.copy_to(0, x_);
    for (Index first = 0; first < x.size(); first += band_) {
      predictors_.emplace_back(posterior, rows(first / band_).rows);
    }
  }

  // Fills the mean and the lower triangle of K − V Vᵀ + T Tᵀ.
  void compute(const Component& component) {
    const auto m = static_cast<double>(x_.rows);
    const auto n = static_cast<double>(posterior_.data->size());
    const int threads = threads_for(m * (m + n) * (n + posterior_.model->kernel().flops()),
                                    posterior_.thread_limit);
    const Index bands = std::ssize(predictors_);
    Vector variance(x_.rows);
    parallel_for(bands, threads, [&](Index i, int /*worker*/) {
      predictors_[i].means(component, rows(i), Span(mean).subspan(i * band_, rows(i).rows));
      predictors_[i].variances(component, Span(variance).subspan(i * band_, rows(i).rows));
    });
    parallel_for(bands, threads, [&](Index j, int /*worker*/) {
      KernelDriver driver(posterior_.model->kernel());
      for (Index i = j; i < bands; ++i) {
        const View tile = covariance.block(i * band_, j * band_, rows(i).rows, rows(j).rows);
        driver.values(component.coefficients, rows(i), rows(j), tile);
        add_product(-1, predictors_[i].v(), transposed(predictors_[j].v()), tile);
        add_product(1, predictors_[i].t(), transposed(predictors_[j].t()), tile);
      }
    });
    for (Index i = 0; i < x_.rows; ++i) covariance(i, i) = variance[i];  // never negative
  }

  // F with F Fᵀ = the covariance, which is destroyed. Variance at the level of rounding in K is
  // dropped instead of padded with jitter, so twins and noise-free data are sampled exactly.
  Matrix root(const Component& component) {
    Vector prior(x_.rows);
    KernelDriver(posterior_.model->kernel()).diagonal(component.coefficients, x_, prior);
    // Each point is judged in its own unit: a far one may be vastly less certain than the rest.
    Vector unit(x_.rows);
    Vector inverse(x_.rows);
    for (Index j = 0; j < x_.rows; ++j) {
      unit[j] = std::sqrt(std::max(prior[j], covariance(j, j)));
      inverse[j] = unit[j] > 0 ? 1 / unit[j] : 0;
    }
    for (Index j = 0; j < x_.rows; ++j) {
      for (Index i = j; i < x_.rows; ++i)
        covariance(i, j) = covariance(i, j) * inverse[i] * inverse[j];
    }
    const double rounding = std::sqrt(static_cast<double>(x_.rows + posterior_.data->size())) *
                            std::numeric_limits<double>::epsilon();
    Matrix factor = semidefinite_root(covariance, 4 * rounding);
    for (Index j = 0; j < factor.cols; ++j) {
      for (Index i = 0; i < x_.rows; ++i) factor(i, j) *= unit[i];
    }
    return factor;
  }

  Vector mean;
  Matrix covariance;

 private:
  [[nodiscard]] ConstView rows(Index i) const {
    return x_.row_range(i * band_, std::min(band_, x_.rows - i * band_));
  }

  const Posterior& posterior_;
  Matrix x_;
  Index band_;
  std::vector<Predictor> predictors_;
};

void require_joint_memory(const Posterior& posterior, const Points& x) {
  const auto m = static_cast<double>(x.size());
  require_memory(m * (2 * m + static_cast<double>(posterior.data->size())),
                 "the joint distribution of", x.size());
}

}  // namespace

// Σ w (C + δδᵀ), where δ is a component's mean less the mixture's.
void predict_joint(const Posterior& posterior, const Points& x, double* mean, double* covariance) {
  const Index m = x.size();
  if (covariance == nullptr || m == 0) return predict(posterior, x, Quantity::latent, {mean});
  require_joint_memory(posterior, x);
  Vector centre(m);
  if (posterior.size() > 1) predict(posterior, x, Quantity::latent, {centre.data()});
  Joint joint(posterior, x);
  const View out{covariance, m, m, m};
  for (Index c = 0; c < posterior.size(); ++c) {
    joint.compute(posterior.components[c]);
    if (posterior.size() == 1) centre = joint.mean;
    Vector& shift = joint.mean;
    for (Index i = 0; i < m; ++i) shift[i] -= centre[i];
    for (Index j = 0; j < m; ++j) {
      for (Index i = j; i < m; ++i) {
        const double term = posterior.weights[c] * (joint.covariance(i, j) + shift[i] * shift[j]);
        out(i, j) = (c == 0 ? 0 : out(i, j)) + term;
      }
    }
  }
  for (Index j = 0; j < m; ++j) {
    for (Index i = 0; i < j; ++i) out(i, j) = out(j, i);
  }
  if (mean != nullptr) std::ranges::copy(centre, mean);
}

void sample(const Posterior& posterior, const Points& x, Quantity quantity, Index count, Index seed,
            double* samples) {
  const Index m = x.size();
  require_quantity(posterior, quantity);
  require(count >= 0, "count is ", count, "; it must not be negative");
  if (samples == nullptr || count == 0 || m == 0) return;
  require_joint_memory(posterior, x);
  require_memory(static_cast<double>(count) * static_cast<double>(m + 2), cat(count, " samples of"),
                 m);

  std::vector<std::vector<std::pair<Index, Random>>> draws(posterior.size());
  for (Index s = 0; s < count; ++s) {
    Random random(seed, Purpose::sample, s);
    const Index c = resample(posterior.weights, 1, random.uniform())[0];
    draws[c].emplace_back(s, random);
  }
  Joint joint(posterior, x);
  for (Index c = 0; c < posterior.size(); ++c) {
    if (draws[c].empty()) continue;
    const Component& component = posterior.components[c];
    joint.compute(component);
    const Matrix root = joint.root(component);
    const double noise_sd = std::sqrt(component.noise_variance());
    const Index total = std::ssize(draws[c]);
    const double flops = static_cast<double>(total * root.cols) * static_cast<double>(2 * m + 200);
    parallel_for(ceil_div(total, draws_each), threads_for(flops, posterior.thread_limit),
                 [&](Index task, int /*worker*/) {
                   const auto mine = std::span(draws[c]).subspan(
                       task * draws_each, std::min(draws_each, total - task * draws_each));
                   const Matrix normals(root.cols, std::ssize(mine));
                   const Matrix deviations(m, normals.cols);
                   for (Index k = 0; k < normals.cols; ++k) {
                     for (double& z : normals.col(k)) z = mine[k].second.normal();
                   }
                   add_product(1, root, normals, deviations);
                   for (Index k = 0; auto& [s, random] : mine) {
                     for (Index i = 0; i < m; ++i) {
                       const double noise =
                           quantity == Quantity::observed ? noise_sd * random.normal() : 0;
                       samples[s * m + i] = joint.mean[i] + deviations(i, k) + noise;
                     }
                     ++k;
                   }
                 });
  }
}

}  // namespace kriga::impl
