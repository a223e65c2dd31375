// Nodes at the centres of a grid whose cells are halved where the solution has its mass.
#pragma once

#include "learn/bpo/nodes.hpp"

namespace kriga::impl {

inline constexpr Index most_grid_axes = 6;

// It starts with `cells` along each axis, and ends when none holds over 1/resolution of the mass.
Placement refined_grid(const Terrain& terrain, Index cells, const NodeEffort& effort);

}  // namespace kriga::impl
