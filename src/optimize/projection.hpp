// The nearest point of a box that slabs cut.
#pragma once

#include "optimize/local.hpp"

namespace kriga::impl {

// The sum of the distances by which aᵀx misses each slab.
double violation(std::span<const Slab> slabs, ConstSpan x);

// Moves x there, to within a violation of 10⁻¹³. False if it finds no such point.
bool project(const Box& box, Span x);

}  // namespace kriga::impl
