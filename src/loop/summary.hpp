// What a study knows, in the caller's units. docs/options.md lists the report's entries.
#pragma once

#include "loop/study.hpp"

namespace kriga::impl {

Report history_of(const Study& study);

// The best reading, the model's recommendation, and the gain that is still to be expected.
Report summary_of(Study& study);

// Outcome 0 is the objective, and the measured constraints follow.
void predict_outcome(Study& study, Index outcome, const Points& x, double level, double* quantiles);
Fit model_of(Study& study, Index outcome);

}  // namespace kriga::impl
