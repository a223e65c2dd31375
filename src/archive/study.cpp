#include "archive/study.hpp"

#include "archive/lesson.hpp"
#include "archive/sections.hpp"
#include "loop/options.hpp"
#include "loop/summary.hpp"

namespace kriga::impl {
namespace {

// Each name is a text of its own, so that any characters serve.
void write_space(const Space& space, Sections& sections) {
  Vector variables;
  Vector measured;
  Vector slabs;
  Report& names = sections["names"];
  for (const Variable& variable : space.variables()) {
    append(variables,
           Vector{static_cast<double>(variable.kind), variable.low, variable.high, variable.step});
    names.add(cat(names.entries().size()), variable.name);
  }
  for (const Measured& outcome : space.measured()) {
    append(measured, Vector{outcome.low, outcome.high});
    names.add(cat(names.entries().size()), outcome.name);
  }
  for (const Slab& slab : space.slabs()) {
    append(slabs, Vector{slab.low, slab.high});
    append(slabs, slab.a);
  }
  Report& section = sections["space"];
  section.add("parameters", std::move(variables));
  section.add("measured", std::move(measured));
  section.add("constraints", std::move(slabs));
  section.add("pool", space.pool());
}

Space read_space(const Report& section, const Report& names) {
  Space space;
  const ConstView variables = rows_in(section, "parameters", 4);
  for (Index j = 0; j < variables.cols; ++j) {
    const auto kind = static_cast<Variable::Kind>(whole(variables(0, j), 3, "parameters"));
    const bool categorical = kind == Variable::Kind::categorical;
    space.add(Variable{
        names.text(cat(j)), kind, categorical ? 0 : variables(1, j), variables(2, j),
        kind == Variable::Kind::stepped ? variables(3, j) : static_cast<double>(categorical)});
  }
  require(space.size() > 0, "the space has no parameters");
  const ConstView measured = rows_in(section, "measured", 2);
  for (Index k = 0; k < measured.cols; ++k)
    space.add(Measured{names.text(cat(variables.cols + k)), measured(0, k), measured(1, k)});
  const ConstView slabs = rows_in(section, "constraints", 2 + space.size());
  for (Index r = 0; r < slabs.cols; ++r)
    space.constrain({{slabs.col(r).begin() + 2, slabs.col(r).end()}, slabs(0, r), slabs(1, r)});
  const ConstView pool = rows_in(section, "pool", space.size());
  if (!pool.empty()) space.set_pool({pool.data, pool.cols, pool.rows});
  return space;
}

// The trials are told again, and so are checked as they were then.
void read_history(const Report& section, Study& study) {
  const Space& space = study.domain().space();
  const Vector& states = section.list("states");
  const ConstView x = rows_in(section, "x", space.size());
  const ConstView values = rows_in(section, "values", std::ssize(space.measured()) + 1);
  const ConstView noises = rows_in(section, "noise_variances", values.rows);
  require(x.cols == std::ssize(states) && values.cols == x.cols && noises.cols == x.cols,
          "the history's lists differ in their numbers of trials");
  study.add({x.data, x.cols, x.rows});
  for (Index i = 0; i < x.cols; ++i) {
    const auto state = static_cast<Trial::State>(whole(states[i], 3, "states"));
    if (state == Trial::State::told) study.tell(i, {}, values.col(i), noises.col(i));
    if (state == Trial::State::failed) study.history.fail(i);
    if (state == Trial::State::withdrawn) study.history.withdraw(i);
  }
  study.history.revision = whole(section.number("revision"), 1e15, "revision");
}

}  // namespace

std::string save(const Study& study) {
  Sections sections;
  sections["file"].add("kind", std::string("study"));
  sections["options"] = options_section(study.options(), false);
  write_space(study.domain().space(), sections);
  sections["history"] = history_of(study);
  sections["history"].add("revision", static_cast<double>(study.history.revision));
  for (std::size_t k = 0; k < study.lessons.size(); ++k) {
    write_lesson(study.lessons[k], k, sections);
  }
  return pack(sections);
}

Study load_study(std::string_view file, int thread_limit) {
  return read_file(file, "study", [&](const Sections& sections) {
    Study study(read_space(section_of(sections, "space"), section_of(sections, "names")),
                read_options(section_of(sections, "options"), study_options(), thread_limit));
    read_history(section_of(sections, "history"), study);
    for (std::size_t k = 0; k < study.lessons.size(); ++k) {
      study.lessons[k] = read_lesson(sections, k, [&](const std::string& kernel) {
        return study.modeller(k).model_for({Matrix(0, study.domain().size()), {}, {}}, kernel);
      });
    }
    return study;
  });
}

}  // namespace kriga::impl
