#include "archive/sections.hpp"

#include <cmath>
#include <numeric>

namespace kriga::impl {

Report options_section(const Options& options, bool with_formulas) {
  Report section;
  for (const Option& option : options.table()) {
    const bool wanted =
        options.given(option.name) || (with_formulas && option.type == OptionType::formula);
    if (!wanted || option.name == "threads") continue;
    if (option.type == OptionType::reals) {
      section.add(std::string(option.name), options.get<Vector>(option.name));
    } else if (std::string text = options.text(option.name); !text.empty()) {
      section.add(std::string(option.name), std::move(text));
    }
  }
  return section;
}

Options read_options(const Report& section, std::span<const Option> table, int thread_limit) {
  Options options(table);
  for (const Report::Entry& entry : section.entries()) {
    std::visit([&](const auto& value) { options.set(entry.name, value); }, entry.value);
  }
  options.set("threads", Index{thread_limit});
  return options;
}

const Report& section_of(const Sections& sections, std::string_view title) {
  const auto found = sections.find(title);
  require(found != sections.end(), "it has no section '", title, "'");
  return found->second;
}

ConstView rows_in(const Report& section, std::string_view name, Index width) {
  const Vector& list = section.list(name);
  require(std::ssize(list) % width == 0, "'", name, "' is not whole rows of ", width);
  return {list.data(), width, std::ssize(list) / width, width};
}

Index whole(double value, double most, std::string_view name) {
  require(value >= 0 && value <= most && value == std::floor(value), "'", name, "' has the value ",
          value);
  return static_cast<Index>(value);
}

void check_weighted(const Report& section, std::string_view rows, std::string_view weights,
                    const Model& model) {
  const ConstSpan thetas = section.list(rows);
  const Vector& shares = section.list(weights);
  const std::size_t size = model.parameters().size();
  require(std::ranges::all_of(shares, [](double share) { return share >= 0; }) &&
              std::abs(std::reduce(shares.begin(), shares.end()) - 1) < 1e-9,
          "'", weights, "' are not shares of 1");
  require(thetas.size() == shares.size() * size, "'", rows, "' has not a row for each weight");
  for (std::size_t i = 0; i < shares.size(); ++i)
    model.parameters().check(thetas.subspan(i * size, size), rows);
}

void check_record(const Report& record, const Model& model) {
  const std::string& learn = record.text("learn");
  require(learn == "ml" || learn == "bpo", "the learner is neither ml nor bpo");
  model.parameters().check(record.list("theta"), "theta");
  require(record.list("theta_mean").size() == record.list("theta").size(),
          "theta_mean is not as long as theta");
  if (learn == "ml") return;
  check_weighted(record, "bpo.nodes", "bpo.weights", model);
  require(record.list("bpo.densities").size() == record.list("bpo.weights").size(),
          "bpo.densities is not as long as bpo.weights");
}

}  // namespace kriga::impl
