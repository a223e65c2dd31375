// A study as a file: its space, options, trials and lessons.
#pragma once

#include "loop/study.hpp"

namespace kriga::impl {

std::string save(const Study& study);
Study load_study(std::string_view file, int thread_limit);

}  // namespace kriga::impl
