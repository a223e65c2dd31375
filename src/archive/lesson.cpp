#include "archive/lesson.hpp"

#include <cmath>

#include "archive/sections.hpp"

namespace kriga::impl {

void write_lesson(const Lesson& lesson, std::size_t k, Sections& sections) {
  if (lesson.weights.empty()) return;
  Vector thetas;
  for (const Vector& theta : lesson.thetas) append(thetas, theta);
  Report& section = sections[cat("lesson.", k)];
  section.add("revision", static_cast<double>(lesson.revision));
  section.add("count", static_cast<double>(lesson.count));
  section.add("kernel", lesson.kernel);
  section.add("warp", lesson.warp.numbers());
  section.add("thetas", std::move(thetas));
  section.add("weights", lesson.weights);
  sections[cat("record.", k)] = lesson.record;
}

Lesson read_lesson(const Sections& sections, std::size_t k, const ModelFor& model_for) {
  if (!sections.contains(cat("lesson.", k))) return {};
  const Report& section = section_of(sections, cat("lesson.", k));
  const Report& record = section_of(sections, cat("record.", k));
  require(!section.text("kernel").empty(), "a lesson has no kernel");
  const Model model = *model_for(section.text("kernel"));
  check_weighted(section, "thetas", "weights", model);
  check_record(record, model);
  const Vector& w = section.list("warp");
  require(w.size() == 6 &&
              std::ranges::all_of(w, [](double number) { return std::isfinite(number); }) &&
              std::abs(w[0]) == 1 && w[2] > 0 && w[3] >= 0 && w[5] > 0,
          "the warp is out of range");
  Lesson lesson{whole(section.number("revision"), 1e15, "revision"),
                whole(section.number("count"), 1e15, "count"),
                section.text("kernel"),
                {w[0], w[1], w[2], w[3], w[4], w[5]},
                {},
                section.list("weights"),
                record};
  require(
      std::ssize(lesson.weights) <= most_components && std::ranges::count(lesson.weights, 0.0) == 0,
      "the weights are out of range");
  const ConstView thetas =
      rows_in(section, "thetas", std::max<Index>(model.parameters().size(), 1));
  for (Index c = 0; c < thetas.cols; ++c)
    lesson.thetas.emplace_back(thetas.col(c).begin(), thetas.col(c).end());
  return lesson;
}

}  // namespace kriga::impl
