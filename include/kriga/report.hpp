// Reports, and the callbacks of a running job.
//
// SPDX-License-Identifier: MIT
#pragma once

#include <exception>
#include <functional>

#include "core.hpp"

namespace kriga {

namespace detail {
struct Relay;
}  // namespace detail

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
  friend class Bandit;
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

}  // namespace kriga
