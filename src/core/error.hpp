// The one exception type of the library.
#pragma once

#include <stdexcept>
#include <string>

#include "core/text.hpp"

namespace kriga::impl {

// What went wrong. The values are those of kriga_status.
enum class Cause {
  invalid_argument = 1,
  unknown_name = 2,
  invalid_formula = 3,
  out_of_memory = 4,
  numerical = 5,
  aborted = 6,
  internal = 7,
  invalid_file = 8,
  exhausted = 9,
};

class Error : public std::runtime_error {
 public:
  Error(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}
  [[nodiscard]] Cause cause() const { return cause_; }

 private:
  Cause cause_;
};

template <class... Parts>
[[noreturn]] void fail(Cause cause, const Parts&... message) {
  throw Error(cause, cat(message...));
}

// Refuses an argument. The message is put together only on failure.
template <class... Parts>
void require(bool condition, const Parts&... message) {
  if (!condition) fail(Cause::invalid_argument, message...);
}

}  // namespace kriga::impl
