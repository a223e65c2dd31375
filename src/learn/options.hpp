// The options of a fit: their table, and the settings that each learner takes from it.
#pragma once

#include "core/options.hpp"
#include "learn/bpo/bpo.hpp"
#include "learn/maximum_likelihood.hpp"

namespace kriga::impl {

std::span<const Option> gp_options();

// The caller's own parts of a BPO problem. Either may be empty. They are never kept.
struct Callbacks {
  LossFunction loss;
  PenaltyFunction penalty;
};

// They refer to the options' text.
Formulas formulas_of(const Options& options, bool searched = true);
int thread_limit_of(const Options& options);
EstimateSettings estimate_settings(const Options& options, const Model& model);
BpoSettings bpo_settings(const Options& options, const Callbacks& callbacks, const Model& model,
                         const Data& data);

}  // namespace kriga::impl
