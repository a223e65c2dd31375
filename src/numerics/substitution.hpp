// Triangular solves with a small triangle.
#pragma once

#include "numerics/blas.hpp"

namespace kriga::impl {

// X ← X L⁻¹, where L is a lower triangle or its transpose. Unless X is one row, it must have
// padding below it, as a Matrix has.
void divide(View x, Operand lower);

}  // namespace kriga::impl
