// What the C functions share: the handles, pointer checks, and exceptions turned into statuses.
#pragma once

#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "learn/fit.hpp"

#pragma GCC visibility push(default)
#include "kriga/kriga.h"
#pragma GCC visibility pop

struct kriga_options {
  kriga::impl::Options values;
  std::string_view scope;
  mutable std::string help = {};  // once it is asked for
};

struct kriga_report {
  kriga::impl::Report entries;
};

struct kriga_data {
  std::shared_ptr<const kriga::impl::Data> values;
};

struct kriga_gp {
  kriga::impl::Fit fit;
  // Factors that its forerunner gave up, for an update that gives up this model in turn.
  std::vector<kriga::impl::Cholesky> leftover = {};
};

namespace kriga::impl {

// The status for the exception being handled; its message goes to *err.
kriga_status report_failure(kriga_error** err) noexcept;

template <class Body>
kriga_status guarded(kriga_error** err, const Body& body) noexcept {
  try {
    body();
  } catch (...) {
    return report_failure(err);
  }
  if (err != nullptr) *err = nullptr;
  return KRIGA_OK;
}

template <class T>
T* needed(T* pointer, std::string_view name) {
  if (pointer == nullptr) fail(Cause::invalid_argument, name, " is NULL");
  return pointer;
}

template <class T>
std::span<const T> needed(const T* values, Index count, std::string_view name) {
  require(count >= 0, "count is ", count, "; it must not be negative");
  require_memory(static_cast<double>(count) * sizeof(T) / sizeof(double), "an array of", count);
  return {count > 0 ? needed(values, name) : values, static_cast<std::size_t>(count)};
}

// Stores a new handle around make() in *out, which is checked before any work is done.
template <class Handle, class Make>
kriga_status create(Handle** out, kriga_error** err, const Make& make) noexcept {
  return guarded(err, [&] {
    needed(out, "out");
    *out = new Handle(make());  // NOLINT(bugprone-unhandled-exception-at-new): guarded
  });
}

inline void write_file(std::string_view file, void* buffer, Index capacity, Index* size) {
  if (size != nullptr) *size = std::ssize(file);
  if (buffer == nullptr) return;
  require(capacity >= std::ssize(file), "capacity is ", capacity, ", but the file takes ",
          file.size(), " bytes");
  file.copy(static_cast<char*>(buffer), file.size());
}

inline std::string_view file_in(const void* buffer, Index size) {
  require(size >= 0, "size is ", size, "; it must not be negative");
  const auto file = needed(static_cast<const char*>(buffer), size, "buffer");
  return {file.data(), file.size()};
}

// A handle that changes. Calls take turns, and one from a callback of the call in progress is
// refused.
template <class T>
class Exclusive {
 public:
  explicit Exclusive(T value) : value_(std::move(value)) {}

  template <class Use>
  auto with(const Use& use) const {
    const std::scoped_lock lock(mutex_);
    require(!std::exchange(busy_, true), "a callback cannot use the handle that is calling it");
    const std::unique_ptr<bool, void (*)(bool*)> done(&busy_, [](bool* busy) { *busy = false; });
    return use(value_);
  }

 private:
  mutable std::recursive_mutex mutex_;
  mutable bool busy_ = false;
  mutable T value_;
};

// Runs use(the handle's value), in its turn.
template <class Handle, class Use>
kriga_status with(const Handle* handle, kriga_error** err, const Use& use) noexcept {
  return guarded(err, [&] { needed(handle, Handle::name)->value.with(use); });
}

// Makes a handle around make(the handle's value).
template <class Handle, class Made, class Make>
kriga_status read(const Handle* handle, Made** out, kriga_error** err, const Make& make) noexcept {
  return create(out, err, [&] { return Made{needed(handle, Handle::name)->value.with(make)}; });
}

// A copy that later setters cannot touch; for NULL, the scope's defaults. Another scope is refused.
Options snapshot(const kriga_options* options, std::string_view scope);

inline const Fit& fit_of(const kriga_gp* gp) {
  require(gp != nullptr, "gp is NULL; a model that was given up to an update becomes NULL too");
  return gp->fit;
}

// The model's posterior, once d is known to be its dimension; a caller's points may then be read.
inline const Posterior& posterior_for(const kriga_gp* gp, Index d) {
  const Posterior& posterior = fit_of(gp).posterior;
  posterior.require_dimension(d);
  return posterior;
}

Progress adapt(kriga_progress_fn progress, void* user);
std::function<std::optional<double>(ConstSpan)> adapt(kriga_objective_fn objective, void* user);
Callbacks adapt(kriga_loss_fn loss, kriga_penalty_fn penalty, void* user);

}  // namespace kriga::impl
