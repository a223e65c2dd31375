// The files that every release must load.
#pragma once

#include <fstream>
#include <iterator>

#include "support/seal.hpp"
#include "support/support.hpp"

namespace kriga::test {

inline File file_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

inline std::string golden(const std::string& name) {
  std::ifstream file(source_path("tests/archive/golden/" + name), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace kriga::test
