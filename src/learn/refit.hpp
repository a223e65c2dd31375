// Learning again, as a live model's data change.
#pragma once

#include "learn/fit.hpp"

namespace kriga::impl {

// Learns θ again on the model's present data, starting from what was learned before. The options
// that were given in `changes` replace the model's own.
Fit refit(const Fit& before, const Options& changes, const Callbacks& callbacks,
          const Progress& progress);

}  // namespace kriga::impl
