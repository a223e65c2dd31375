// A function drawn from a posterior, as something smooth that can be climbed.
#pragma once

#include "posterior/posterior.hpp"

namespace kriga::impl {

// One component is drawn, and then f at up to 256 rows of x. The result's mean passes through that
// draw, and between the rows it is the draw's expectation. Any kernel serves. O((n + 256)³).
Posterior drawn_function(const Posterior& posterior, ConstView x, Index seed);

}  // namespace kriga::impl
