// What a learner found, as report entries, and the whole report of a model. docs/options.md lists
// the entries.
#pragma once

#include "learn/fit.hpp"

namespace kriga::impl {

Report record_of(const Estimate& estimate, Index evaluations);
Report record_of(const Distribution& found, const BpoSettings& settings,
                 const ParameterTable& parameters, Index evaluations);

Report report_on(const Fit& fit);

// Each hyperparameter's quantile under the learned distribution, before thinning.
Vector theta_quantile(const Fit& fit, double level);

}  // namespace kriga::impl
