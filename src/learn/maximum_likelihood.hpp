// A point estimate of θ, by local searches from several starts. docs/learning.md has the method.
#pragma once

#include "learn/monitor.hpp"
#include "optimize/local.hpp"
#include "posterior/score.hpp"

namespace kriga::impl {

struct EstimateSettings {
  Score score = Score::evidence;
  bool prior = false;        // adds the weak prior to the score
  Index starts = 0;          // 0: as many as the problem seems to need
  Index evaluations = 1000;  // at most, in one local search
  double tolerance = 1e-3;
  Vector start = {};  // θ, in place of the model's own start
  bool warm = false;  // that start was learned from other data
  Index seed = 0;
  int thread_limit = 0;
};

// One search, from a θ that was learned earlier. Entries far outside today's bounds start afresh.
void warm_start(const ParameterTable& parameters, ConstSpan theta, EstimateSettings& settings);

struct Estimate {
  Component component;
  double score = 0;
  Ending ending = Ending::converged;
  std::vector<std::string> on_bound = {};
};

Estimate maximum_likelihood(const Model& model, const Data& data, const EstimateSettings& settings,
                            Monitor& monitor);

}  // namespace kriga::impl
