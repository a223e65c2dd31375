// What a learner found, as report entries. docs/options.md lists them.
#pragma once

#include "learn/fit.hpp"

namespace kriga::impl {

Report record_of(const Estimate& estimate, Index evaluations);
Report record_of(const Distribution& found, const BpoSettings& settings,
                 const ParameterTable& parameters, Index evaluations);

// Each hyperparameter's quantile under the learned distribution, before thinning.
Vector theta_quantile(const Fit& fit, double level);

}  // namespace kriga::impl
