// The prediction of each training reading from the others, with each θ and weight held.
#pragma once

#include "posterior/posterior.hpp"

namespace kriga::impl {

// The moments are those of y, or of a classifier's f under the cavity. A null output is skipped.
// n³/3 flops for each component.
void leave_one_out(const Posterior& posterior, double* mean, double* variance, double* log_density);

}  // namespace kriga::impl
