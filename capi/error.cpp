#include <new>

#include "boundary.hpp"

struct kriga_error {
  std::string message;
};

namespace kriga::impl {
namespace {

static_assert(static_cast<int>(Cause::invalid_argument) == KRIGA_INVALID_ARGUMENT &&
              static_cast<int>(Cause::unknown_name) == KRIGA_UNKNOWN_NAME &&
              static_cast<int>(Cause::invalid_formula) == KRIGA_INVALID_FORMULA &&
              static_cast<int>(Cause::out_of_memory) == KRIGA_OUT_OF_MEMORY &&
              static_cast<int>(Cause::numerical) == KRIGA_NUMERICAL &&
              static_cast<int>(Cause::aborted) == KRIGA_ABORTED &&
              static_cast<int>(Cause::internal) == KRIGA_INTERNAL &&
              static_cast<int>(Cause::invalid_file) == KRIGA_INVALID_FILE &&
              static_cast<int>(Cause::exhausted) == KRIGA_EXHAUSTED);

// Stands in when there is no memory for a message. The text is short enough to need none itself.
kriga_error no_memory{"out of memory"};

kriga_status fail_with(kriga_status status, const char* message, kriga_error** err) noexcept {
  if (err == nullptr) return status;
  try {
    *err = new kriga_error{message};
    return status;
  } catch (const std::bad_alloc&) {
    *err = &no_memory;
    return KRIGA_OUT_OF_MEMORY;
  }
}

}  // namespace

kriga_status report_failure(kriga_error** err) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return fail_with(static_cast<kriga_status>(error.cause()), error.what(), err);
  } catch (const std::bad_alloc&) {
    return fail_with(KRIGA_OUT_OF_MEMORY, "out of memory", err);
  } catch (const std::exception& error) {
    return fail_with(KRIGA_INTERNAL, error.what(), err);
  } catch (...) {
    return fail_with(KRIGA_INTERNAL, "a callback threw an exception", err);
  }
}

}  // namespace kriga::impl

const char* kriga_error_message(const kriga_error* error) {
  return error != nullptr ? error->message.c_str() : "no error";
}

void kriga_error_free(kriga_error* error) {
  if (error != &kriga::impl::no_memory) delete error;
}

const char* kriga_version() { return KRIGA_VERSION; }
