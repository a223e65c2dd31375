// The options of a study: those of a fit, and its own.
#pragma once

#include "core/options.hpp"

namespace kriga::impl {

std::span<const Option> study_options();

}  // namespace kriga::impl
