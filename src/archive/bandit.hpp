// A bandit as a file.
#pragma once

#include "loop/bandit/bandit.hpp"

namespace kriga::impl {

std::string save(const Bandit& bandit);
Bandit load_bandit(std::string_view file, int thread_limit);

}  // namespace kriga::impl
