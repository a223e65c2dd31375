// The file format that everything saved shares: named sections of named texts and lists of doubles.
// docs/format.md specifies it.
#pragma once

#include <map>

#include "core/report.hpp"

namespace kriga::impl {

inline constexpr std::uint32_t format_version = 1;

using Sections = std::map<std::string, Report, std::less<>>;

std::string pack(const Sections& sections);

// Refuses a file that is foreign, newer, cut short, altered or malformed. It allocates no more
// than a small multiple of the file's size.
Sections unpack(std::string_view file);

}  // namespace kriga::impl
