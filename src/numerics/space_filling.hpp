// Designs that fill the open unit cube. Each writes n contiguous rows of d, unless x is null.
#pragma once

#include "core/matrix.hpp"

namespace kriga::impl {

// The start of a Sobol sequence, under a random linear scramble and digital shift (Matoušek 1998).
// O(nd).
void sobol(Index n, Index d, Index seed, double* x);
Vector sobol_point(Index i, Index d, Index seed);  // row i of that; O(d log i)

// Each input takes each of the n values (i + ½)/n once, and the points are kept far apart.
void latin_hypercube(Index n, Index d, Index seed, double* x);

}  // namespace kriga::impl
