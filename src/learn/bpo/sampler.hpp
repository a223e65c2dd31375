// Nodes by tempered sequential Monte Carlo, for boxes of any number of axes.
//
// Each round runs short Markov chains on π_β ∝ exp(−β c), and β rises until π_β is as concentrated
// as the solution. Every state of every round is kept as a node, with a volume, so the nodes serve
// any penalty, whether or not its solution is some π_β.
#pragma once

#include "learn/bpo/nodes.hpp"

namespace kriga::impl {

// Where an earlier solution had its mass. Most of the first round is then drawn near there.
struct Guide {
  std::vector<Vector> places;
  ConstSpan weights;
};

Placement tempered_sample(const Terrain& terrain, const NodeEffort& effort, Index seed, const Guide& guide = {});

}  // namespace kriga::impl
