// Predictions of m points together. O(m n² + m² n) for each component, in O(m n + m²) memory.
#pragma once

#include "posterior/posterior.hpp"

namespace kriga::impl {

// The latent mean and m × m covariance of the mixture. A null output is skipped.
void predict_joint(const Posterior& posterior, const Points& x, double* mean, double* covariance);

// `count` rows of m values. Row s depends on the seed and s alone, not on `count`.
void sample(const Posterior& posterior, const Points& x, Quantity quantity, Index count, Index seed,
            double* samples);

}  // namespace kriga::impl
