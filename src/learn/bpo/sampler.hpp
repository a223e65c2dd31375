// Nodes by tempered sequential Monte Carlo, for boxes of any number of axes.
//
// Each round runs short Markov chains on π_β ∝ exp(−β c), and β rises until π_β is as concentrated
// as the solution. Every state of every round is kept as a node. Together they are a draw from the
// mixture of the rounds' densities, and a node's volume is one over that mixture. So the nodes
// serve any penalty, whether or not its solution is some π_β.
#pragma once

#include "learn/bpo/nodes.hpp"

namespace kriga::impl {

Placement tempered_sample(const Terrain& terrain, const NodeEffort& effort, Index seed);

}  // namespace kriga::impl
