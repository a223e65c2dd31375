// Text for messages and formulas. Nothing here depends on the locale.
#pragma once

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace kriga::impl {

// Concatenates text and numbers; a double takes the shortest form that reads back exactly.
template <class... Parts>
std::string cat(const Parts&... parts) {
  std::string text;
  const auto append = [&text]<class Part>(const Part& part) {
    if constexpr (std::is_arithmetic_v<Part>) {
      std::array<char, 32> digits{};
      text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), part).ptr);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

template <class Range>
std::string join(const Range& items, std::string_view separator = ", ") {
  std::string text;
  for (std::string_view lead; const auto& item : items) {
    text += cat(lead, item);
    lead = separator;
  }
  return text;
}

// The `name` of each row of a table.
template <class Table>
std::vector<std::string_view> names_of(const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(table.size());
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

inline bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// A name as the tables spell it: lower case, without spaces.
std::string canonical(std::string_view name);

// "unknown <kind> '<name>'; did you mean '<the nearest of known>'?"
std::string unknown(std::string_view kind, std::string_view name,
                    const std::vector<std::string_view>& known);

}  // namespace kriga::impl
