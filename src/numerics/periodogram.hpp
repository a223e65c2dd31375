// The period that stands out in unevenly spaced readings.
#pragma once

#include "core/matrix.hpp"

namespace kriga::impl {

// The period in [shortest, longest] at which |Σ rᵢ exp(2πi xᵢ/period)| peaks, where r is y less
// its least-squares line. O(n) for each of at most 4096 frequencies.
double dominant_period(ConstSpan x, ConstSpan y, double shortest, double longest);

}  // namespace kriga::impl
