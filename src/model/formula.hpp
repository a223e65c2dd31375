// The syntax that kernels, means and likelihoods share. docs/formulas.md has the grammar.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/matrix.hpp"

namespace kriga::impl {

inline constexpr std::size_t longest_formula = 1'000'000;
inline constexpr int deepest_nesting = 32;
inline constexpr int most_terms = 1000;

// A position in a formula. It does not own the text.
struct Place {
  std::string_view subject;  // "kernel", "mean", ...
  std::string_view text;
  std::size_t offset = 0;

  // Throws an error that quotes the formula, with a caret under this place.
  [[noreturn]] void fail(const std::string& message) const;

  template <class... Parts>
  void require(bool condition, const Parts&... message) const {
    if (!condition) fail(cat(message...));
  }
};

struct Interval {
  double low = 0;
  double high = 0;
};

// name[column] = value, or name[column] ~ start in [low, high] uniform, or a bare name.
struct Setting {
  Place place;
  std::string name;
  std::optional<Index> column = {};
  Vector values = {};
  bool is_list = false;
  bool fixed = false;
  std::optional<Interval> range = {};
  bool uniform = false;
  bool overrides = false;  // comes from outside the formula, and outranks it

  [[nodiscard]] bool bare() const { return values.empty() && !range; }
  [[nodiscard]] double value(std::size_t k) const { return values[is_list ? k : 0]; }
};

struct Term {
  Place place;
  std::string name;
  std::vector<Index> columns = {};  // empty: all
  std::vector<Setting> settings = {};
  std::string label = {};  // the name, numbered from the left where it repeats

  // Any setting of this parameter, or null.
  [[nodiscard]] const Setting* find(std::string_view parameter) const;
  // The setting in force, or null: for a parameter that is one number, and for each of the given
  // columns of a parameter that has an entry for each.
  [[nodiscard]] const Setting* scalar(std::string_view parameter) const;
  [[nodiscard]] std::vector<const Setting*> per_column(std::string_view parameter,
                                                       std::span<const Index> inputs) const;
  // Refuses a setting of anything else.
  void require_only(const std::vector<std::string_view>& parameters) const;
  // Refuses columns, for a term that has no inputs.
  void require_no_columns() const;
  // Its columns among d inputs, and how a formula names them ("" for all).
  [[nodiscard]] std::vector<Index> columns_among(Index d) const;
  [[nodiscard]] std::string name_with_columns() const;
};

struct Expression {
  enum class Kind { term, sum, product } kind = Kind::term;
  std::size_t term = 0;  // an index into Formula::terms
  std::vector<Expression> operands = {};
};

struct Formula {
  std::vector<Term> terms;  // from left to right
  Expression root;
};

// `names` are the terms that this subject knows. The result refers to `text`.
Formula parse_formula(std::string_view subject, std::string_view text,
                      const std::vector<std::string_view>& names);

// Settings separated by commas, perhaps none.
std::vector<Setting> parse_settings(std::string_view subject, std::string_view text);

}  // namespace kriga::impl
