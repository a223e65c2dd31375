// Spaces and studies.
//
// SPDX-License-Identifier: MIT
#pragma once

#include <limits>

#include "gp.hpp"

namespace kriga {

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

  // The number of trials, in any state.
  [[nodiscard]] std::int64_t size() const {
    std::int64_t trials = 0;
    detail::call(kriga_study_size, handle(), &trials, nullptr);
    return trials;
  }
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
      : handle_(owned), d_(detail::get<std::int64_t>(kriga_study_size, owned, nullptr)) {}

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
