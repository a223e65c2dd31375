// Optimization in one call.
#pragma once

#include "loop/study.hpp"

namespace kriga::impl {

// A whole study of f over a box, and its summary. f gives NaN for a failure, and nothing to stop.
Report optimize_in_box(const std::function<std::optional<double>(ConstSpan)>& f, ConstSpan low,
                       ConstSpan high, Index budget, Options options);

}  // namespace kriga::impl
