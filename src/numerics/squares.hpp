// Squared norms of rows, which the BLAS lacks.
#pragma once

#include "core/matrix.hpp"

namespace kriga::impl {

// sums[i] += scale · ‖row i of A‖². Unless A is one row, it must have padding below it.
void add_row_squares(double scale, ConstView a, Span sums);

}  // namespace kriga::impl
