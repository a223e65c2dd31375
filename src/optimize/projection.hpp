// The nearest point of a box that slabs cut, to about six digits.
#pragma once

#include "optimize/local.hpp"

namespace kriga::impl {

// The sum of the distances by which aᵀx misses each slab.
double violation(std::span<const Slab> slabs, ConstSpan x);

// Moves x there, to within this violation. False if there is no such point.
bool project(const Box& box, Span x, double tolerance);

}  // namespace kriga::impl
