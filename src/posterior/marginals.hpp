// Predictions point by point. Each is that of the whole mixture, never of one Gaussian fitted to
// it. Points go in batches, so memory does not grow with their number. A null output is skipped.
#pragma once

#include "posterior/posterior.hpp"

namespace kriga::impl {

struct Moments {
  double* mean = nullptr;
  double* variance = nullptr;
  double* mean_gradient = nullptr;  // a row of d for each point
  double* variance_gradient = nullptr;
};

void predict(const Posterior& posterior, const Points& x, Quantity quantity, const Moments& out);

void predict_quantile(const Posterior& posterior, const Points& x, Quantity quantity, double level,
                      double* quantile);

// P(y = 1), for a classifier.
void predict_probability(const Posterior& posterior, const Points& x, double* probability);

// log p(yᵢ) for each new reading alone. Its own known noise adds to the likelihood's.
void log_density(const Posterior& posterior, const Data& readings, double* per_point);

}  // namespace kriga::impl
