// kriga for C++20: RAII, spans and exceptions over the C ABI. kriga.h documents each call.
//
// SPDX-License-Identifier: MIT
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "kriga.h"

namespace kriga {

class Error : public std::runtime_error {
 public:
  Error(kriga_status status, const std::string& message)
      : std::runtime_error(message), status_(status) {}
  [[nodiscard]] kriga_status status() const noexcept { return status_; }

 private:
  kriga_status status_;
};

namespace detail {

struct Relay;

template <auto Free>
struct Deleter {
  template <class T>
  void operator()(T* handle) const noexcept {
    Free(handle);
  }
};

template <class Function, class... Arguments>
void call(Function function, Arguments... arguments) {
  kriga_error* raw = nullptr;
  const kriga_status status = function(arguments..., &raw);
  const std::unique_ptr<kriga_error, Deleter<kriga_error_free>> error(raw);
  if (status != KRIGA_OK) throw Error(status, kriga_error_message(raw));
}

// Calls a function whose last argument before the error is its result.
template <class Result, class Function, class... Arguments>
Result get(Function function, Arguments... arguments) {
  Result result{};
  call(function, arguments..., &result);
  return result;
}

// The C ABI cannot see the length of an array, so lengths are checked here.
inline void require_length(const char* name, std::size_t length, std::int64_t wanted) {
  if (std::cmp_equal(length, wanted)) return;
  throw Error(KRIGA_INVALID_ARGUMENT, std::string(name) + " has " + std::to_string(length) +
                                          " entries, not " + std::to_string(wanted));
}

template <class T>
T* optional(const char* name, std::span<T> values, std::int64_t wanted) {
  if (values.empty()) return nullptr;
  require_length(name, values.size(), wanted);
  return values.data();
}

// Empty for a negative size, which the library then refuses by name.
inline std::vector<double> zeros(std::int64_t height, std::int64_t width = 1) {
  if (height <= 0 || width <= 0) return {};
  if (height > INT64_MAX / width) throw std::bad_array_new_length();
  return std::vector<double>(static_cast<std::size_t>(height * width));
}

template <class Function, class Handle>
std::vector<std::byte> saved(Function function, const Handle* handle) {
  std::vector<std::byte> file(
      static_cast<std::size_t>(get<std::int64_t>(function, handle, nullptr, 0)));
  file.resize(
      static_cast<std::size_t>(get<std::int64_t>(function, handle, file.data(), std::ssize(file))));
  return file;
}

// The first call checks the sizes, before any memory is taken.
template <class Function>
std::vector<double> design(Function function, std::int64_t n, std::int64_t d, std::int64_t seed) {
  call(function, n, d, seed, nullptr);
  std::vector<double> x = zeros(n, d);
  call(function, n, d, seed, x.data());
  return x;
}

}  // namespace detail

// Contiguous rows of d doubles, which this does not own.
struct Points {
  Points(std::span<const double> values, std::int64_t inputs)
      : data(values.data()), count(inputs > 0 ? std::ssize(values) / inputs : 0), d(inputs) {
    if (d > 0) detail::require_length("x, in whole rows,", values.size(), count * d);
  }

  const double* data;
  std::int64_t count;
  std::int64_t d;
};

// Options of the scope "gp", unless another is named.
class Options {
 public:
  Options() : Options("gp") {}
  explicit Options(const std::string& scope)
      : handle_(detail::get<kriga_options*>(kriga_options_new, scope.c_str())) {}

  Options& set(const std::string& name, const std::string& value) {
    return apply(kriga_options_set_string, name, value.c_str());
  }
  Options& set(const std::string& name, double value) {
    return apply(kriga_options_set_double, name, value);
  }
  Options& set(const std::string& name, std::integral auto value) {
    return apply(kriga_options_set_int, name, static_cast<std::int64_t>(value));
  }
  Options& set(const std::string& name, std::span<const double> values) {
    return apply(kriga_options_set_doubles, name, values.data(), std::ssize(values));
  }

  [[nodiscard]] std::string help() const {
    return detail::get<const char*>(kriga_options_help, handle());
  }
  [[nodiscard]] const kriga_options* handle() const noexcept { return handle_.get(); }

 private:
  template <class Setter, class... Values>
  Options& apply(Setter setter, const std::string& name, Values... values) {
    detail::call(setter, handle_.get(), name.c_str(), values...);
    return *this;
  }

  std::unique_ptr<kriga_options, detail::Deleter<kriga_options_free>> handle_;
};

// The one that a progress callback receives is valid during that call alone.
class Report {
 public:
  [[nodiscard]] double number(const std::string& name) const {
    return detail::get<double>(kriga_report_get_double, handle_.get(), name.c_str());
  }
  [[nodiscard]] std::string text(const std::string& name) const {
    return detail::get<const char*>(kriga_report_get_string, handle_.get(), name.c_str());
  }
  [[nodiscard]] std::vector<double> list(const std::string& name) const {
    const auto read = [&](double* values, std::int64_t capacity) {
      return detail::get<std::int64_t>(kriga_report_get_doubles, handle_.get(), name.c_str(),
                                       values, capacity);
    };
    std::vector<double> values(static_cast<std::size_t>(read(nullptr, 0)));
    read(values.data(), std::ssize(values));
    return values;
  }
  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    while (const auto* name =
               detail::get<const char*>(kriga_report_name, handle_.get(), std::ssize(all))) {
      all.emplace_back(name);
    }
    return all;
  }

 private:
  friend class Gp;
  friend class Study;
  friend struct detail::Relay;
  using Handle = std::unique_ptr<kriga_report, void (*)(kriga_report*)>;
  explicit Report(Handle handle) : handle_(std::move(handle)) {}

  Handle handle_;
};

// Returns whether to go on; false keeps the best so far. An exception aborts the fit, and reaches
// its caller.
using Progress = std::function<bool(const Report&)>;

// The caller's own parts of a BPO problem. An exception from one reaches the caller of the fit.
struct Custom {
  std::function<double(double f, double y)> loss = {};
  std::function<double(double p, std::span<const double> theta)> penalty = {};
};

namespace detail {

// Carries C++ callbacks, and their exceptions, across the C ABI.
struct Relay {
  const Custom& custom;
  const Progress& progress;
  std::function<double(std::span<const double>)> objective = {};
  std::exception_ptr failure = nullptr;

  // call(progress callback, user)
  template <class Call>
  auto run(const Call& call) {
    try {
      return call(progress ? on_progress : nullptr, this);
    } catch (const Error&) {
      if (failure) std::rethrow_exception(failure);
      throw;
    }
  }

  template <class Function, class... Arguments>
  kriga_gp* learn(Function function, Arguments... arguments) {
    return run([&](kriga_progress_fn callback, void* user) {
      return get<kriga_gp*>(function, arguments..., custom.loss ? on_loss : nullptr,
                            custom.penalty ? on_penalty : nullptr, callback, user);
    });
  }

  template <class Body>
  static std::int32_t guarded(void* user, const Body& body) noexcept {
    auto& relay = *static_cast<Relay*>(user);
    try {
      return body(relay) ? KRIGA_CONTINUE : KRIGA_STOP;
    } catch (...) {
      relay.failure = std::current_exception();
      return KRIGA_ABORT;
    }
  }
  static std::int32_t on_progress(const kriga_report* so_far, void* user) {
    return guarded(user, [&](const Relay& relay) {
      return relay.progress(Report({const_cast<kriga_report*>(so_far), [](kriga_report*) {}}));
    });
  }
  static std::int32_t on_objective(const double* x, std::int64_t d, double* value, void* user) {
    return guarded(user, [&](const Relay& relay) {
      *value = relay.objective({x, x + d});
      return true;
    });
  }
  static std::int32_t on_loss(const double* f, const double* y, std::int64_t count, double* loss,
                              void* user) {
    return guarded(user, [&](const Relay& relay) {
      for (std::int64_t k = 0; k < count; ++k) loss[k] = relay.custom.loss(f[k], y[k]);
      return true;
    });
  }
  static std::int32_t on_penalty(const double* p, std::int64_t count, const double* theta,
                                 std::int64_t size, double* h, void* user) {
    return guarded(user, [&](const Relay& relay) {
      for (std::int64_t k = 0; k < count; ++k)
        h[k] = relay.custom.penalty(p[k], {theta, theta + size});
      return true;
    });
  }
};

}  // namespace detail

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
    return fit_custom(data, options, {}, progress);
  }
  static Gp fit_custom(const Data& data, const Options& options, const Custom& custom,
                       const Progress& progress = {}) {
    return {
        detail::Relay{custom, progress}.learn(kriga_gp_fit_custom, data.handle(), options.handle()),
        data.size()};
  }

  static Gp load(std::span<const std::byte> file, const Options& options = {}) {
    return Gp(
        detail::get<kriga_gp*>(kriga_gp_load, file.data(), std::ssize(file), options.handle()));
  }

  [[nodiscard]] std::vector<std::byte> save() const {
    return detail::saved(kriga_gp_save, handle());
  }

  [[nodiscard]] Gp condition(const Data& data) const {
    return {detail::get<kriga_gp*>(kriga_gp_condition, handle(), data.handle()),
            size_ + data.size()};
  }
  [[nodiscard]] Gp remove(std::span<const std::int64_t> rows) const {
    return {detail::get<kriga_gp*>(kriga_gp_update, handle(), nullptr, rows.data(),
                                   std::ssize(rows), nullptr),
            size_ - std::ssize(rows)};
  }
  // Takes the memory of `spare`, which may be this model, unless a copy still shares it. Afterwards
  // `spare` may only be assigned to or destroyed.
  [[nodiscard]] Gp update(const Data& add, std::span<const std::int64_t> rows,
                          Gp* spare = nullptr) const {
    const kriga_gp* source = handle();
    return {
        detail::get<kriga_gp*>(kriga_gp_update, source, add.handle(), rows.data(), std::ssize(rows),
                               spare != nullptr ? spare->sole_handle() : nullptr),
        size_ + add.size() - std::ssize(rows)};
  }
  [[nodiscard]] Gp refit(const Options& changes = {}, const Custom& custom = {},
                         const Progress& progress = {}) const {
    return {detail::Relay{custom, progress}.learn(kriga_gp_refit, handle(), changes.handle()),
            size_};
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

  Gp(kriga_gp* owned, std::int64_t size) : size_(size) {
    std::unique_ptr<kriga_gp, detail::Deleter<kriga_gp_free>> held(owned);
    owner_ = std::make_shared<Owner>();
    owner_->gp = held.release();
  }

  explicit Gp(kriga_gp* owned) : Gp(owned, 0) {
    size_ = static_cast<std::int64_t>(report().number("n"));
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
  std::int64_t size_;
};

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

class Space {
 public:
  Space() : handle_(detail::get<kriga_space*>(kriga_space_new)) {}

  Space& add_real(const std::string& name, double low, double high) {
    return apply(kriga_space_add_real, name.c_str(), low, high);
  }
  Space& add_log(const std::string& name, double low, double high) {
    return apply(kriga_space_add_log, name.c_str(), low, high);
  }
  Space& add_integer(const std::string& name, std::int64_t low, std::int64_t high) {
    return apply(kriga_space_add_integer, name.c_str(), low, high);
  }
  Space& add_stepped(const std::string& name, double low, double high, double step) {
    return apply(kriga_space_add_stepped, name.c_str(), low, high, step);
  }
  Space& add_categorical(const std::string& name, std::int64_t count) {
    return apply(kriga_space_add_categorical, name.c_str(), count);
  }
  Space& add_constraint(const std::vector<double>& coefficients, double low, double high) {
    return apply(kriga_space_add_constraint, coefficients.data(), std::ssize(coefficients), low,
                 high);
  }
  Space& add_measured(const std::string& name, double low, double high) {
    return apply(kriga_space_add_measured, name.c_str(), low, high);
  }
  Space& set_pool(Points candidates) {
    return apply(kriga_space_set_pool, candidates.data, candidates.count, candidates.d);
  }

  [[nodiscard]] const kriga_space* handle() const noexcept { return handle_.get(); }

 private:
  template <class Function, class... Arguments>
  Space& apply(Function function, Arguments... arguments) {
    detail::call(function, handle_.get(), arguments...);
    return *this;
  }

  std::unique_ptr<kriga_space, detail::Deleter<kriga_space_free>> handle_;
};

struct Trial {
  std::int64_t number;
  std::vector<double> x;
};

// A trial's result in full. The last two may be empty.
struct Result {
  std::vector<double> values;  // the objective, and then each measured outcome
  std::vector<double> noise_variance = {};
  std::vector<double> x = {};  // the settings that were really used
};

class Study {
 public:
  explicit Study(const Space& space, const Options& options = Options("study"))
      : Study(detail::get<kriga_study*>(kriga_study_new, space.handle(), options.handle())) {}

  static Study load(std::span<const std::byte> file, const Options& options = Options("study")) {
    return Study(detail::get<kriga_study*>(kriga_study_load, file.data(), std::ssize(file),
                                           options.handle()));
  }
  [[nodiscard]] std::vector<std::byte> save() const {
    return detail::saved(kriga_study_save, handle());
  }

  Trial ask() { return ask(1)[0]; }
  std::vector<Trial> ask(std::int64_t count, const Progress& progress = {}) {
    std::vector<double> x = detail::zeros(count, d_);
    std::vector<std::int64_t> numbers(x.size() / static_cast<std::size_t>(d_));
    detail::Relay{{}, progress}.run([&](kriga_progress_fn callback, void* user) {
      detail::call(kriga_study_ask, handle_.get(), count, d_, callback, user, x.data(),
                   numbers.data());
    });
    std::vector<Trial> trials;
    for (auto row = x.begin(); const std::int64_t number : numbers) {
      if (number >= 0) trials.push_back({number, {row, row + d_}});
      row += d_;
    }
    return trials;
  }
  // One point of the caller's own. It returns the trial's number.
  std::int64_t add(const std::vector<double>& x) {
    return detail::get<std::int64_t>(kriga_study_add, handle_.get(), x.data(), 1, std::ssize(x));
  }

  void tell(std::int64_t trial, double value) {
    detail::call(kriga_study_tell, handle_.get(), trial, value);
  }
  void tell_all(std::int64_t trial, const Result& result) {
    const std::int64_t count = std::ssize(result.values);
    detail::call(kriga_study_tell_all, handle_.get(), trial,
                 detail::optional("x", std::span(result.x), d_), d_, result.values.data(),
                 detail::optional("noise_variance", std::span(result.noise_variance), count),
                 count);
  }
  void fail(std::int64_t trial) { detail::call(kriga_study_fail, handle_.get(), trial); }
  void withdraw(std::int64_t trial) { detail::call(kriga_study_withdraw, handle_.get(), trial); }

  [[nodiscard]] Report report() const { return read(kriga_study_report); }
  [[nodiscard]] Report history() const { return read(kriga_study_history); }
  [[nodiscard]] std::vector<double> predict(Points x, double level = 0.5,
                                            std::int64_t outcome = 0) const {
    std::vector<double> out = detail::zeros(x.count);
    detail::call(kriga_study_predict, handle(), outcome, x.data, x.count, x.d, level, out.data());
    return out;
  }
  [[nodiscard]] Gp model(std::int64_t outcome = 0) const {
    return Gp(detail::get<kriga_gp*>(kriga_study_model, handle(), outcome));
  }

  [[nodiscard]] const kriga_study* handle() const noexcept { return handle_.get(); }

 private:
  explicit Study(kriga_study* owned)
      : handle_(owned), d_(static_cast<std::int64_t>(history().number("d"))) {}

  [[nodiscard]] Report read(decltype(kriga_study_report)* function) const {
    return Report({detail::get<kriga_report*>(function, handle()), kriga_report_free});
  }

  std::unique_ptr<kriga_study, detail::Deleter<kriga_study_free>> handle_;
  std::int64_t d_;
};

struct Optimum {
  std::vector<double> x;
  double value = 0;
};

// An exception from f reaches the caller.
inline Optimum minimize(std::function<double(std::span<const double>)> f,
                        const std::vector<double>& low, const std::vector<double>& high,
                        std::int64_t budget, const Options& options = Options("study")) {
  detail::require_length("high", high.size(), std::ssize(low));
  Optimum found{low};
  detail::Relay{{}, {}, std::move(f)}.run([&](kriga_progress_fn /*progress*/, void* user) {
    detail::call(kriga_minimize, detail::Relay::on_objective, user, low.data(), high.data(),
                 std::ssize(low), budget, options.handle(), found.x.data(), &found.value);
  });
  return found;
}

}  // namespace kriga
