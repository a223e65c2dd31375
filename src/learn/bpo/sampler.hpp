// Nodes by tempered sequential Monte Carlo, for boxes of any number of axes.
//
// Each round runs short Markov chains on π_β ∝ exp(−β c), and β rises until π_β is as concentrated
// as the solution. Every state of every round is kept as a node, with a volume, so the nodes serve
// any penalty, whether or not its solution is some π_β.
#pragma once

#include "learn/bpo/nodes.hpp"

namespace kriga::impl {

// An earlier solution's nodes. The first round reweighs them; if that leaves enough, β goes
// straight to its end.
struct Guide {
  std::vector<Vector> places;
  Vector weights;
  Vector densities;
};

Placement tempered_sample(const Terrain& terrain, const NodeEffort& effort, Index seed,
                          const Guide& guide = {});

}  // namespace kriga::impl
