// The options of a study and of a bandit: their own, and then those of a fit.
#pragma once

#include "core/options.hpp"

namespace kriga::impl {

std::span<const Option> study_options();
std::span<const Option> bandit_options();

}  // namespace kriga::impl
