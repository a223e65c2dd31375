#include "model/formula.hpp"

#include <map>

namespace kriga::impl {
namespace {

void require_value(const Setting& setting) {
  setting.place.require(!setting.bare(), setting.name,
                        " needs a value (= 1), a start (~ 1) or bounds (in [0.1, 10])");
}

// Where two settings reach one entry, the higher stands.
std::pair<bool, bool> rank(const Setting& setting) {
  return {setting.overrides, setting.column.has_value()};
}

}  // namespace

void Place::fail(const std::string& message) const {
  constexpr std::size_t context = 40;
  const std::size_t from = offset - std::min(offset, context);
  std::string excerpt(text.substr(from, offset - from + context));
  // One byte for each column of the screen, so that the caret lines up.
  std::ranges::replace_if(excerpt, is_space, ' ');
  std::ranges::replace_if(excerpt, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  impl::fail(Cause::invalid_formula, subject, ", at character ", offset + 1, ": ", message, "\n  ",
             excerpt, "\n  ", std::string(offset - from, ' '), "^");
}

const Setting* Term::find(std::string_view parameter) const {
  const auto setting = std::ranges::find(settings, parameter, &Setting::name);
  return setting == settings.end() ? nullptr : &*setting;
}

const Setting* Term::scalar(std::string_view parameter) const {
  const Setting* chosen = nullptr;
  for (const Setting& setting : settings) {
    if (setting.name != parameter) continue;
    require_value(setting);
    setting.place.require(!setting.column && !setting.is_list, label, ".", parameter,
                          " is one number, with no list or column");
    chosen = &setting;
  }
  return chosen;
}

std::vector<const Setting*> Term::per_column(std::string_view parameter,
                                             std::span<const Index> inputs) const {
  std::vector<const Setting*> chosen(inputs.size());
  if (find(parameter) == nullptr) return chosen;
  std::map<Index, std::size_t> position;
  for (const Index column : inputs) position.emplace(column, position.size());
  for (const Setting& setting : settings) {
    if (setting.name != parameter) continue;
    require_value(setting);
    const auto offer = [&setting](const Setting*& entry) {
      if (entry == nullptr || rank(setting) > rank(*entry)) entry = &setting;
    };
    if (setting.column) {
      setting.place.require(position.contains(*setting.column), label, " has no column ",
                            *setting.column);
      setting.place.require(!setting.is_list, "one column takes one number, not a list");
      offer(chosen[position[*setting.column]]);
    } else {
      setting.place.require(!setting.is_list || setting.values.size() == inputs.size(),
                            "the list has ", setting.values.size(), " entries, but ", label,
                            " has ", inputs.size(), " inputs");
      std::ranges::for_each(chosen, offer);
    }
  }
  return chosen;
}

void Term::require_only(const std::vector<std::string_view>& parameters) const {
  for (const Setting& setting : settings) {
    if (std::ranges::count(parameters, setting.name) > 0) continue;
    setting.place.fail(unknown(cat(name, " parameter"), setting.name, parameters));
  }
}

void Term::require_no_columns() const { place.require(columns.empty(), name, " takes no columns"); }

std::string Term::name_with_columns() const {
  return columns.empty() ? name : cat(name, "[", join(columns), "]");
}

std::vector<Index> Term::columns_among(Index d) const {
  for (const Index column : columns) {
    place.require(column < d, name, " names column ", column, ", but the data have ", d,
                  " (numbered from 0)");
  }
  return columns.empty() ? indices_below(d) : columns;
}

}  // namespace kriga::impl
