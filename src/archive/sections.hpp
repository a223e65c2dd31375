// What the kinds of file share. A checksum guards against accidents alone, so everything that is
// read is checked as input is.
#pragma once

#include "archive/container.hpp"
#include "core/options.hpp"
#include "model/model.hpp"

namespace kriga::impl {

// Those that the caller gave, and perhaps the formulas whatever their defaults may become. The
// threads belong to the machine.
Report options_section(const Options& options, bool with_formulas);
Options read_options(const Report& section, std::span<const Option> table, int thread_limit);

const Report& section_of(const Sections& sections, std::string_view title);

// A list as a matrix whose columns are its rows.
ConstView rows_in(const Report& section, std::string_view name, Index width);
// Refuses all but the integers from 0 to `most`.
Index whole(double value, double most, std::string_view name);

// A row of θ for each weight.
void check_weighted(const Report& section, std::string_view rows, std::string_view weights,
                    const Model& model);
void check_record(const Report& record, const Model& model);

// Returns read(sections). Whatever that refuses makes the file invalid.
template <class Read>
auto read_file(std::string_view file, std::string_view kind, const Read& read) {
  const Sections sections = unpack(file);
  try {
    const std::string& held = section_of(sections, "file").text("kind");
    require(held == kind, "it holds a ", held.substr(0, 16));
    return read(sections);
  } catch (const Error& error) {
    if (error.cause() == Cause::out_of_memory) throw;
    fail(Cause::invalid_file, "the file holds no valid ", kind, ": ", error.what());
  }
}

}  // namespace kriga::impl
