// The period that stands out in unevenly spaced readings.
#pragma once

#include "core/matrix.hpp"

namespace kriga::impl {

// The period in [shortest, longest] at which |Σ rᵢ exp(2πi xᵢ/period)| peaks, where r is y less
// its least-squares line. The periods `taken`, and their harmonics, are passed over. O(n) for each
// frequency; the longest max(8192, 2n) cycles over the range of x are searched.
double dominant_period(ConstSpan x, ConstSpan y, double shortest, double longest,
                       ConstSpan taken = {});

}  // namespace kriga::impl
