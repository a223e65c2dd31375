// Small triangles: their solves, and the factorisation that makes one.
#pragma once

#include "numerics/blas.hpp"

namespace kriga::impl {

// The lower triangle of A becomes L, with L Lᵀ = A. False at a pivot that is not positive. A must
// have padding below it, and what lies above its diagonal is lost.
bool cholesky(View a);

// Y −= X A, where A is a factor's strip or its transpose. For one row, this reads A faster than
// OpenBLAS's dgemv.
void subtract_rows(ConstView x, Operand strip, View y);

// X ← X L⁻¹, where L is a lower triangle or its transpose. Unless X is one row, it must have
// padding below it, as a Matrix has.
void divide(View x, Operand lower);

}  // namespace kriga::impl
