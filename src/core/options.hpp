// Options by name. One table per scope drives validation, defaults and the documentation.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/matrix.hpp"

namespace kriga::impl {

enum class OptionType { integer, real, reals, choice, formula };

struct Option {
  std::string_view name;
  OptionType type;
  std::string_view fallback;  // the default, as text; "auto" for a number that the data decide
  std::string_view help;
  double low = 0;  // the range of an integer or a real
  double high = 0;
  std::string_view choices = {};                              // separated by ", "
  void (*check)(std::string_view) = nullptr;                  // throws for a faulty formula
  std::vector<std::string_view> (*more_choices)() = nullptr;  // the names in some table
};

class Options {
 public:
  explicit Options(std::span<const Option> table);

  // Each setter refuses an unknown name or an unfit value, and then changes nothing.
  void set(std::string_view name, std::string_view value);
  void set(std::string_view name, Index value);
  void set(std::string_view name, double value);
  void set(std::string_view name, ConstSpan values);

  // T is Index, double, Vector or std::string, as the table says.
  template <class T>
  [[nodiscard]] const T& get(std::string_view name) const {
    return std::get<T>(values_[find(name)]);
  }

  // A real number, or `automatic` where it is left at "auto".
  [[nodiscard]] double real_or(std::string_view name, double automatic) const;

  // A value that is no list, as text that set() reads back.
  [[nodiscard]] std::string text(std::string_view name) const;

  // Whether the caller set this option, or any whose name begins so.
  [[nodiscard]] bool given(std::string_view name) const { return given_[find(name)]; }
  [[nodiscard]] bool any_given(std::string_view prefix) const;
  // These, with those that were given in `more` in their place. The tables may differ.
  [[nodiscard]] Options overlaid(const Options& more) const;

  [[nodiscard]] std::span<const Option> table() const { return table_; }
  // The table in Markdown.
  [[nodiscard]] std::string help() const;

 private:
  using Value = std::variant<Vector, Index, double, std::string>;
  void store(std::size_t i, Value value);
  [[nodiscard]] std::size_t find(std::string_view name) const;

  std::span<const Option> table_;
  std::vector<Value> values_;
  std::vector<bool> given_;
};

}  // namespace kriga::impl
