// Bayesian posterior optimization: the density over θ that minimises a penalised risk, and the
// mixture that it predicts with. docs/bpo.md has the method.
#pragma once

#include <optional>

#include "learn/bpo/dual.hpp"
#include "learn/bpo/risk.hpp"
#include "optimize/local.hpp"

namespace kriga::impl {

// A distribution over θ that was learned earlier.
struct Earlier {
  ConstSpan medians;
  ConstSpan nodes;  // a row of θ for each weight; none for a point estimate
  ConstSpan weights;
  ConstSpan densities;
};

struct BpoSettings {
  Risk::Definition risk;
  Penalty penalty;
  DualSolver solver;
  std::optional<bool> grid;  // or the sampler; none lets the dimension decide
  Index cells;               // along each axis of a grid; 0 for the default
  NodeEffort effort;         // 0 for a default
  Index components;
  double memory;   // bytes, for the components
  bool automatic;  // learn = auto chose BPO
  Index seed;
  int thread_limit;
  Index readings = 0;    // that the components will have
  Earlier earlier = {};  // to start from
};

struct Distribution {
  Region region;
  bool grid = false;
  Nodes nodes = {};
  Solution solution = {};
  Index failures = 0;  // evaluations that did not factorise
  Ending ending = Ending::converged;
  std::vector<Vector> thetas = {};  // the thinned mixture
  Vector weights = {};
};

Distribution optimize_posterior(const Model& model, const Data& data, const BpoSettings& settings,
                                Monitor& monitor);

// Roughly those of a fit with the default settings; 0 if nothing is free.
Index bpo_evaluations(const Model& model, Index n);

}  // namespace kriga::impl
