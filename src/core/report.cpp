#include "core/report.hpp"

#include "core/error.hpp"

namespace kriga::impl {

double Report::number(std::string_view name) const {
  const Vector& values = list(name);
  require(values.size() == 1, "report entry '", name, "' is a list of ", values.size(),
          " numbers; read it as a list");
  return values[0];
}

const Vector& Report::list(std::string_view name) const {
  const auto& value = find(name).value;
  require(std::holds_alternative<Vector>(value), "report entry '", name,
          "' is text; read it as a string");
  return std::get<Vector>(value);
}

const std::string& Report::text(std::string_view name) const {
  const auto& value = find(name).value;
  require(std::holds_alternative<std::string>(value), "report entry '", name,
          "' is not text; read it as a number or a list");
  return std::get<std::string>(value);
}

const Report::Entry& Report::find(std::string_view name) const {
  const std::string key = canonical(name);
  const auto entry = std::ranges::find(entries_, key, &Entry::name);
  if (entry == entries_.end()) {
    fail(Cause::unknown_name, unknown("report entry", key, names_of(entries_)));
  }
  return *entry;
}

}  // namespace kriga::impl
