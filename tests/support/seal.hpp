// Makes a saved file's length and checksum fit its bytes, as docs/format.md gives them, so that
// damage reaches the code behind the checksum.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace kriga::test {

using File = std::vector<std::byte>;

inline File sealed(File file) {
  if (file.size() < 24) return file;
  const auto put = [&](std::size_t at, std::uint64_t value, std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i) file[at + i] = static_cast<std::byte>(value >> (8 * i));
  };
  put(12, file.size(), 8);
  std::uint32_t crc = ~0U;
  for (std::size_t i = 0; i + 4 < file.size(); ++i) {
    crc ^= static_cast<std::uint32_t>(file[i]);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xedb88320U);
  }
  put(file.size() - 4, ~crc, 4);
  return file;
}

}  // namespace kriga::test
