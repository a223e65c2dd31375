// Data, models and designs.
//
// SPDX-License-Identifier: MIT
#pragma once

#include <algorithm>

#include "report.hpp"

namespace kriga {

class Data {
 public:
  Data(Points x, std::span<const double> y, std::span<const double> noise_variance = {})
      : size_(x.count) {
    detail::require_length("y", y.size(), x.count);
    handle_.reset(
        detail::get<kriga_data*>(kriga_data_new, x.data, x.count, x.d, y.data(),
                                 detail::optional("noise_variance", noise_variance, x.count)));
  }

  [[nodiscard]] std::int64_t size() const noexcept { return size_; }
  [[nodiscard]] const kriga_data* handle() const noexcept { return handle_.get(); }

 private:
  std::unique_ptr<kriga_data, detail::Deleter<kriga_data_free>> handle_;
  std::int64_t size_;
};

struct Moments {
  std::vector<double> mean;
  std::vector<double> variance;
};

struct Gradients : Moments {
  std::vector<double> mean_gradient;  // a row of d for each point
  std::vector<double> variance_gradient;
};

struct LeaveOneOut : Moments {
  std::vector<double> log_density;
};

struct Joint {
  std::vector<double> mean;
  std::vector<double> covariance;  // m rows of m
};

struct Score {
  double value = 0;
  std::vector<double> gradient;
};

struct Selection {
  std::vector<std::int64_t> indices;  // of the picks that were made
  std::vector<double> gains;
  Report report;
};

inline std::vector<double> sobol(std::int64_t n, std::int64_t d, std::int64_t seed = 0) {
  return detail::design(kriga_design_sobol, n, d, seed);
}
inline std::vector<double> latin_hypercube(std::int64_t n, std::int64_t d, std::int64_t seed = 0) {
  return detail::design(kriga_design_latin_hypercube, n, d, seed);
}

// A fitted model. It never changes, so copies share it.
class Gp {
 public:
  static Gp fit(const Data& data, const Options& options = {}, const Progress& progress = {}) {
    return Gp(detail::Relay{{}, progress}.run([&](kriga_progress_fn callback, void* user) {
      return detail::get<kriga_gp*>(kriga_gp_fit, data.handle(), options.handle(), callback, user);
    }));
  }
  static Gp fit_custom(const Data& data, const Options& options, const Custom& custom,
                       const Progress& progress = {}) {
    return Gp(detail::Relay{custom, progress}.learn(kriga_gp_fit_custom, data.handle(),
                                                    options.handle()));
  }

  static Gp load(std::span<const std::byte> file, const Options& options = {}) {
    return Gp(
        detail::get<kriga_gp*>(kriga_gp_load, file.data(), std::ssize(file), options.handle()));
  }

  [[nodiscard]] std::vector<std::byte> save() const {
    return detail::saved(kriga_gp_save, handle());
  }

  [[nodiscard]] Gp condition(const Data& data) const {
    return Gp(detail::get<kriga_gp*>(kriga_gp_condition, handle(), data.handle()));
  }
  [[nodiscard]] Gp remove(std::span<const std::int64_t> rows) const {
    return Gp(detail::get<kriga_gp*>(kriga_gp_update, handle(), nullptr, rows.data(),
                                     std::ssize(rows), nullptr));
  }
  // Takes the memory of `spare`, which may be this model, unless a copy still shares it. Afterwards
  // `spare` may only be assigned to or destroyed.
  [[nodiscard]] Gp update(const Data& add, std::span<const std::int64_t> rows,
                          Gp* spare = nullptr) const {
    const kriga_gp* source = handle();
    return Gp(detail::get<kriga_gp*>(kriga_gp_update, source, add.handle(), rows.data(),
                                     std::ssize(rows),
                                     spare != nullptr ? spare->sole_handle() : nullptr));
  }
  [[nodiscard]] Gp refit(const Options& changes = {}, const Custom& custom = {},
                         const Progress& progress = {}) const {
    return Gp(detail::Relay{custom, progress}.learn(kriga_gp_refit, handle(), changes.handle()));
  }

  [[nodiscard]] std::int64_t size() const noexcept { return size_; }
  [[nodiscard]] Report report() const {
    return Report({detail::get<kriga_report*>(kriga_gp_report, handle()), kriga_report_free});
  }
  [[nodiscard]] std::vector<double> theta_quantile(double level) const {
    std::vector<double> theta = report().list("theta");
    detail::call(kriga_gp_theta_quantile, handle(), level, theta.data(), std::ssize(theta));
    return theta;
  }

  // These three write into the caller's memory, and skip an empty span.
  void predict_latent(Points x, std::span<double> mean, std::span<double> variance) const {
    moments(kriga_gp_predict_latent, x, mean, variance);
  }
  void predict_observed(Points x, std::span<double> mean, std::span<double> variance) const {
    moments(kriga_gp_predict_observed, x, mean, variance);
  }
  void predict_gradients(Points x, std::span<double> mean, std::span<double> variance,
                         std::span<double> mean_gradient,
                         std::span<double> variance_gradient) const {
    at(kriga_gp_predict_gradients, x, detail::optional("mean", mean, x.count),
       detail::optional("variance", variance, x.count),
       detail::optional("mean_gradient", mean_gradient, x.count * x.d),
       detail::optional("variance_gradient", variance_gradient, x.count * x.d));
  }

  [[nodiscard]] Moments predict_latent(Points x) const {
    Moments out{detail::zeros(x.count), detail::zeros(x.count)};
    predict_latent(x, out.mean, out.variance);
    return out;
  }
  [[nodiscard]] Moments predict_observed(Points x) const {
    Moments out{detail::zeros(x.count), detail::zeros(x.count)};
    predict_observed(x, out.mean, out.variance);
    return out;
  }
  [[nodiscard]] std::vector<double> predict_quantile(Points x, double level) const {
    return rows(kriga_gp_predict_quantile, x, 1, level);
  }
  [[nodiscard]] std::vector<double> predict_latent_quantile(Points x, double level) const {
    return rows(kriga_gp_predict_latent_quantile, x, 1, level);
  }
  [[nodiscard]] std::vector<double> predict_probability(Points x) const {
    return rows(kriga_gp_predict_probability, x, 1);
  }
  [[nodiscard]] Gradients predict_gradients(Points x) const {
    Gradients out{{detail::zeros(x.count), detail::zeros(x.count)},
                  detail::zeros(x.count, x.d),
                  detail::zeros(x.count, x.d)};
    predict_gradients(x, out.mean, out.variance, out.mean_gradient, out.variance_gradient);
    return out;
  }
  [[nodiscard]] Joint predict_joint(Points x) const {
    Joint out{detail::zeros(x.count), detail::zeros(x.count, x.count)};
    at(kriga_gp_predict_joint, x, out.mean.data(), out.covariance.data());
    return out;
  }
  [[nodiscard]] std::vector<double> sample_latent(Points x, std::int64_t count,
                                                  std::int64_t seed) const {
    return rows(kriga_gp_sample_latent, x, count, count, seed);
  }
  [[nodiscard]] std::vector<double> sample_observed(Points x, std::int64_t count,
                                                    std::int64_t seed) const {
    return rows(kriga_gp_sample_observed, x, count, count, seed);
  }

  [[nodiscard]] std::vector<double> log_density(const Data& data) const {
    std::vector<double> out = detail::zeros(data.size());
    detail::call(kriga_gp_log_density, handle(), data.handle(), out.data());
    return out;
  }
  [[nodiscard]] LeaveOneOut leave_one_out() const {
    LeaveOneOut out{{detail::zeros(size_), detail::zeros(size_)}, detail::zeros(size_)};
    detail::call(kriga_gp_leave_one_out, handle(), out.mean.data(), out.variance.data(),
                 out.log_density.data());
    return out;
  }
  [[nodiscard]] Score log_evidence(std::span<const double> theta) const {
    return at_theta(kriga_gp_log_evidence, theta);
  }
  [[nodiscard]] Score leave_one_out_score(std::span<const double> theta) const {
    return at_theta(kriga_gp_leave_one_out_score, theta);
  }

  [[nodiscard]] Selection select(Points candidates, std::int64_t count,
                                 const Options& options = Options("select"),
                                 const Progress& progress = {}) const {
    count = std::min(count, candidates.count + 1);  // one too many has the same ending as more
    std::vector<double> gains = detail::zeros(count);
    std::vector<std::int64_t> indices(gains.size());
    kriga_report* made = nullptr;
    detail::Relay{{}, progress}.run([&](kriga_progress_fn callback, void* user) {
      at(kriga_gp_select, candidates, count, options.handle(), callback, user, indices.data(),
         gains.data(), &made);
    });
    std::erase(indices, -1);
    gains.resize(indices.size());
    return {std::move(indices), std::move(gains), Report({made, kriga_report_free})};
  }
  [[nodiscard]] std::vector<double> score(Points x,
                                          const Options& options = Options("select")) const {
    return rows(kriga_gp_score, x, 1, options.handle());
  }

  [[nodiscard]] const kriga_gp* handle() const noexcept { return owner_ ? owner_->gp : nullptr; }

 private:
  friend class Study;

  struct Owner {
    Owner() = default;
    Owner(const Owner&) = delete;
    Owner& operator=(const Owner&) = delete;
    ~Owner() { kriga_gp_free(gp); }
    kriga_gp* gp = nullptr;
  };

  explicit Gp(kriga_gp* owned) {
    std::unique_ptr<kriga_gp, detail::Deleter<kriga_gp_free>> held(owned);
    owner_ = std::make_shared<Owner>();
    owner_->gp = held.release();
    detail::call(kriga_gp_size, owned, &size_, nullptr);
  }

  kriga_gp** sole_handle() {
    if (owner_.use_count() != 1) return nullptr;
    // Dropping a copy orders this thread after those that dropped theirs; use_count does not.
    return &std::shared_ptr(owner_)->gp;
  }

  template <class Function, class... Arguments>
  void at(Function function, Points x, Arguments... arguments) const {
    detail::call(function, handle(), x.data, x.count, x.d, arguments...);
  }
  template <class Function>
  void moments(Function function, Points x, std::span<double> mean,
               std::span<double> variance) const {
    at(function, x, detail::optional("mean", mean, x.count),
       detail::optional("variance", variance, x.count));
  }
  template <class Function, class... Arguments>
  std::vector<double> rows(Function function, Points x, std::int64_t count,
                           Arguments... arguments) const {
    std::vector<double> out = detail::zeros(count, x.count);
    at(function, x, arguments..., out.data());
    return out;
  }
  template <class Function>
  Score at_theta(Function function, std::span<const double> theta) const {
    Score out{0, detail::zeros(std::ssize(theta))};
    detail::call(function, handle(), theta.data(), std::ssize(theta), &out.value,
                 out.gradient.data());
    return out;
  }

  std::shared_ptr<Owner> owner_;
  std::int64_t size_ = 0;
};

}  // namespace kriga
