// A study's or a bandit's lesson number k, as the sections lesson.k and record.k.
#pragma once

#include "archive/container.hpp"
#include "loop/surrogate.hpp"

namespace kriga::impl {

using ModelFor = std::function<std::shared_ptr<const Model>(const std::string& kernel)>;

// An empty lesson has no sections.
void write_lesson(const Lesson& lesson, std::size_t k, Sections& sections);
Lesson read_lesson(const Sections& sections, std::size_t k, const ModelFor& model_for);

}  // namespace kriga::impl
