// A model as a file. The file holds its definition, and loading computes the factors again.
#pragma once

#include "learn/fit.hpp"

namespace kriga::impl {

std::string save(const Fit& fit);

// O(n³) for each component.
Fit load(std::string_view file, int thread_limit);

}  // namespace kriga::impl
