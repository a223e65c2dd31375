#include "core/options.hpp"

#include <cmath>
#include <limits>

#include "core/error.hpp"

namespace kriga::impl {
namespace {

std::vector<std::string_view> choices_of(const Option& option) {
  std::vector<std::string_view> choices;
  for (std::string_view rest = option.choices; !rest.empty();) {
    choices.push_back(rest.substr(0, rest.find(',')));
    rest.remove_prefix(std::min(rest.size(), choices.back().size() + 2));
  }
  if (option.more_choices != nullptr)
    std::ranges::copy(option.more_choices(), std::back_inserter(choices));
  return choices;
}

std::string accepted(const Option& option) {
  switch (option.type) {
    case OptionType::integer:
      if (std::isinf(option.high)) return "any integer";
      return cat("an integer from ", static_cast<Index>(option.low), " to ",
                 static_cast<Index>(option.high));
    case OptionType::real:
      return cat("a number from ", option.low, " to ", option.high);
    case OptionType::reals:
      return "a list of finite numbers";
    case OptionType::choice:
      return cat("one of ", join(choices_of(option)));
    case OptionType::formula:
      break;
  }
  return "a formula";
}

template <class... Parts>
void require_fit(bool fits, const Option& option, const Parts&... value) {
  if (fits) return;
  fail(Cause::invalid_argument, "option '", option.name, "' takes ", accepted(option), ", not ",
       value...);
}

bool in_range(const Option& option, double value) {
  return value >= option.low && value <= option.high;
}

template <class Number>
bool parse(std::string_view text, Number& number) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

std::string choose(const Option& option, std::string_view value) {
  const std::vector<std::string_view> choices = choices_of(option);
  std::string choice = canonical(value);
  if (std::ranges::count(choices, choice) == 0)
    fail(Cause::invalid_argument, "option '", option.name,
         "': ", unknown("value", choice, choices));
  return choice;
}

}  // namespace

Options::Options(std::span<const Option> table)
    : table_(table), values_(table.size()), given_(table.size()) {
  for (std::size_t i = 0; const Option& option : table) {
    if (option.type == OptionType::formula || option.type == OptionType::choice) {
      values_[i] = std::string(option.fallback);
    } else if (option.type != OptionType::reals) {
      set(option.name, option.fallback);
    }
    ++i;
  }
  given_.assign(table.size(), false);
}

void Options::store(std::size_t i, Value value) {
  const auto* list = std::get_if<Vector>(&value);
  given_[i] = list == nullptr || !list->empty();
  values_[i] = std::move(value);
}

void Options::set(std::string_view name, std::string_view value) {
  const std::size_t i = find(name);
  const Option& option = table_[i];
  if (option.type == OptionType::formula) {
    option.check(value);
    store(i, std::string(value));
  } else if (option.type == OptionType::choice) {
    store(i, choose(option, value));
  } else if (option.fallback == "auto" && canonical(value) == "auto") {
    store(i, std::string("auto"));
  } else if (Index integer = 0; parse(value, integer)) {
    set(name, integer);
  } else {
    double real = 0;
    require_fit(parse(value, real), option, "'", value, "'");
    set(name, real);
  }
}

void Options::set(std::string_view name, Index value) {
  const std::size_t i = find(name);
  const Option& option = table_[i];
  if (option.type != OptionType::integer) return set(name, static_cast<double>(value));
  require_fit(in_range(option, static_cast<double>(value)), option, value);
  store(i, value);
}

void Options::set(std::string_view name, double value) {
  const std::size_t i = find(name);
  const Option& option = table_[i];
  if (option.type == OptionType::reals) return set(name, ConstSpan(&value, 1));
  if (option.type == OptionType::integer && value == std::trunc(value) &&
      std::abs(value) < static_cast<double>(std::numeric_limits<Index>::max())) {
    return set(name, static_cast<Index>(value));
  }
  require_fit(option.type == OptionType::real && in_range(option, value), option, value);
  store(i, value);
}

void Options::set(std::string_view name, ConstSpan values) {
  const std::size_t i = find(name);
  const Option& option = table_[i];
  require_fit(option.type == OptionType::reals, option, "a list");
  for (std::size_t j = 0; j < values.size(); ++j) {
    require_fit(std::isfinite(values[j]), option, values[j], " (entry ", j, ")");
  }
  store(i, Vector(values.begin(), values.end()));
}

double Options::real_or(std::string_view name, double automatic) const {
  const double* value = std::get_if<double>(&values_[find(name)]);
  return value != nullptr ? *value : automatic;
}

std::string Options::text(std::string_view name) const {
  const Value& value = values_[find(name)];
  if (const auto* integer = std::get_if<Index>(&value)) return cat(*integer);
  if (const auto* real = std::get_if<double>(&value)) return cat(*real);
  return std::get<std::string>(value);
}

bool Options::any_given(std::string_view prefix) const {
  return std::ranges::any_of(table_, [&](const Option& option) {
    return option.name.starts_with(prefix) && given(option.name);
  });
}

Options Options::overlaid(const Options& more) const {
  Options both = *this;
  for (std::size_t i = 0; i < table_.size(); ++i) {
    const std::size_t j =
        std::ranges::find(more.table_, table_[i].name, &Option::name) - more.table_.begin();
    if (j < more.table_.size() && more.given_[j]) both.store(i, more.values_[j]);
  }
  return both;
}

std::string Options::help() const {
  std::string text = "| option | takes | default | meaning |\n|---|---|---|---|\n";
  for (const Option& option : table_) {
    const std::string fallback = option.fallback.empty() ? "none" : cat("`", option.fallback, "`");
    text += cat("| `", option.name, "` | ", accepted(option), " | ", fallback, " | ", option.help,
                " |\n");
  }
  return text;
}

std::size_t Options::find(std::string_view name) const {
  auto row = std::ranges::find(table_, name, &Option::name);
  if (row == table_.end()) row = std::ranges::find(table_, canonical(name), &Option::name);
  if (row == table_.end())
    fail(Cause::unknown_name, unknown("option", canonical(name), names_of(table_)));
  return row - table_.begin();
}

}  // namespace kriga::impl
