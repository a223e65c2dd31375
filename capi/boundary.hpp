// What the C functions share: the handles, pointer checks, and exceptions turned into statuses.
#pragma once

#include <memory>
#include <string>

#include "learn/fit.hpp"

#pragma GCC visibility push(default)
#include "kriga/kriga.h"
#pragma GCC visibility pop

struct kriga_options {
  kriga::impl::Options values;
  std::string help;
  std::string_view scope;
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

// A copy that later setters cannot touch; for NULL, the scope's defaults. Another scope is refused.
Options snapshot(const kriga_options* options, std::string_view scope);

// The model's posterior, once d is known to be its dimension; a caller's points may then be read.
inline const Posterior& posterior_for(const kriga_gp* gp, Index d) {
  const Posterior& posterior = needed(gp, "gp")->fit.posterior;
  posterior.require_dimension(d);
  return posterior;
}

Progress adapt(kriga_progress_fn progress, void* user);
Callbacks adapt(kriga_loss_fn loss, kriga_penalty_fn penalty, void* user);

}  // namespace kriga::impl
