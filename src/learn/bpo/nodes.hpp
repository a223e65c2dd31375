// The points at which Bayesian posterior optimization (BPO) takes its integrals over θ.
#pragma once

#include <cmath>
#include <functional>
#include <vector>

#include "core/matrix.hpp"

namespace kriga::impl {

struct Node {
  Vector place = {};  // in the box, scaled to the unit cube
  double log_volume = 0;

  // Evaluation fills in the rest.
  Vector theta = {};
  double risk = infinity;   // stays so if θ does not factorise
  double cost = risk;       // the risk plus the moment penalties
  Vector predictions = {};  // a few leave-one-out misses and variances, which guide thinning

  [[nodiscard]] bool evaluated() const { return !theta.empty(); }
  [[nodiscard]] bool failed() const { return std::isinf(cost); }
};
using Nodes = std::vector<Node>;

// Counted from `origin`. Nodes that failed have no weight.
inline double mean_cost(const Nodes& nodes, ConstSpan weights, double origin = 0) {
  double sum = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (weights[i] > 0) sum += weights[i] * (nodes[i].cost - origin);
  }
  return sum;
}

// What a grid or a sampler needs to know of the problem.
struct Terrain {
  Index dimension = 0;
  double log_volume = 0;  // of the box
  int threads = 1;
  // `follows`: this task has just evaluated a node nearby.
  std::function<void(Node&, int worker, bool follows)> evaluate;
  std::function<void(std::span<Node>)> evaluate_all;  // faster where nodes share coordinates
  std::function<Vector(const Nodes&)> weigh;          // each node's mass in the solution on these
  std::function<bool()> stopped;                      // then nodes are left as they are
  Node anchor = {};                                   // the model's own start, evaluated
};

struct NodeEffort {
  Index resolution;   // the effective sample size to reach
  Index evaluations;  // no further round starts past this many
};

struct Placement {
  Nodes nodes;
  bool converged;
};

}  // namespace kriga::impl
