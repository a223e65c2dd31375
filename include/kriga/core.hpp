// Errors, points and options.
//
// SPDX-License-Identifier: MIT
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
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

// Another thread's call may lengthen the file after its size was asked.
template <class Function, class Handle>
std::vector<std::byte> saved(Function function, const Handle* handle) {
  auto size = get<std::int64_t>(function, handle, nullptr, 0);
  for (std::vector<std::byte> file;;) {
    file.resize(static_cast<std::size_t>(size + size / 8));
    try {
      call(function, handle, file.data(), std::ssize(file), &size);
      file.resize(static_cast<std::size_t>(size));
      return file;
    } catch (const Error&) {
      if (size <= std::ssize(file)) throw;
    }
  }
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

inline std::string version() { return kriga_version(); }

// Contiguous rows of d doubles, which this does not own.
struct Points {
  Points(std::span<const double> values, std::int64_t inputs)
      : data(values.data()), count(inputs > 0 ? std::ssize(values) / inputs : 0), d(inputs) {
    if (d <= 0 || count * d == std::ssize(values)) return;
    throw Error(KRIGA_INVALID_ARGUMENT, "x has " + std::to_string(values.size()) +
                                            " entries, which are not whole rows of " +
                                            std::to_string(d));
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

}  // namespace kriga
