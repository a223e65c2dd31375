// A model's whole report: its learner's record, and what its posterior is now.
#pragma once

#include "learn/fit.hpp"

namespace kriga::impl {

Report report_on(const Fit& fit);

}  // namespace kriga::impl
