#include "core/text.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace kriga::impl {
namespace {

// Other libraries' names for things, which no spelling would lead to ours.
using Alias = std::pair<std::string_view, std::string_view>;
constexpr std::array other_names{Alias{"rbf", "se"},
                                 Alias{"gaussian", "se"},
                                 Alias{"squaredexponential", "se"},
                                 Alias{"squared_exponential", "se"},
                                 Alias{"exponential", "matern12"},
                                 Alias{"rationalquadratic", "rq"},
                                 Alias{"expsinesquared", "periodic"},
                                 Alias{"dotproduct", "linear"}};

// Edits that turn a into b, where swapping two neighbours is one edit. O(|a||b|).
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(older, old);
    std::swap(old, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string canonical(std::string_view name) {
  std::string text;
  for (const char c : name) {
    if (!is_space(c)) text += to_lower(c);
  }
  return text;
}

std::string unknown(std::string_view kind, std::string_view name,
                    const std::vector<std::string_view>& known) {
  constexpr std::size_t longest_name = 64;
  constexpr std::size_t longest_list = 12;
  name = name.substr(0, longest_name);
  for (const auto& [theirs, ours] : other_names) {
    if (name == theirs && std::ranges::count(known, ours) > 0)
      return cat("unknown ", kind, " '", name, "'; here it is called '", ours, "'");
  }
  std::string message = cat("unknown ", kind, " '", name, "'");
  if (known.empty()) return message + "; there are none";
  // An abbreviation ("noise") is nearer to its full name than to any other.
  const auto nearest = std::ranges::min(known, {}, [name](std::string_view candidate) {
    const bool abbreviated = name.size() > 2 && candidate.find(name) != std::string_view::npos;
    return std::pair(!abbreviated, edit_distance(name, candidate));
  });
  message += cat("; did you mean '", nearest, "'?");
  if (known.size() > 1 && known.size() <= longest_list) message += cat(" (", join(known), ")");
  return message;
}

}  // namespace kriga::impl
