// Predictions point by point. Each is that of the whole mixture, never of one Gaussian fitted to
// it. Points go in batches, so memory does not grow with their number. A null output is skipped.
#pragma once

#include <functional>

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

// The moments of f at the rows of x: a row for each component, and a column for each point.
void predict_components(const Posterior& posterior, ConstView x, View means, View variances);

// A function of f's distribution at a point. Unless the two spans are empty, it writes its
// derivatives in each component's mean and variance.
using Functional = std::function<double(const NormalMixture& f, Span by_mean, Span by_variance)>;

// Adds it to `values` at each row of x, and its gradient to each column of `gradients`, if any.
void add_functional(const Posterior& posterior, ConstView x, const Functional& functional,
                    Span values, View gradients = {});

// P(y = 1), for a classifier.
void predict_probability(const Posterior& posterior, const Points& x, double* probability);

// log p(yᵢ) for each new reading alone. Its own known noise adds to the likelihood's.
void log_density(const Posterior& posterior, const Data& readings, double* per_point);

}  // namespace kriga::impl
