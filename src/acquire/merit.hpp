// The factors of an acquisition function, as logarithms, so that they keep a slope where they are
// tiny. Each is of a whole mixture. docs/optimization.md has the definitions.
#pragma once

#include "posterior/marginals.hpp"

namespace kriga::impl {

// What a new reading has to beat.
struct Incumbent {
  double sign;    // 1 if less is better, −1 if more is
  Vector values;  // its mean under each component
  Vector noises;  // each component's noise variance
};

// log E max(z + ε, 0) for a standard normal ε (Ament et al. 2023), and its slope.
LogCurve log_improvement(double z);

// `daring` multiplies the standard deviations.
Functional log_expected_improvement(Incumbent incumbent, double daring);
Functional log_probability_of_improvement(Incumbent incumbent);

// The quantile that lies `sds` standard deviations above a normal's mean.
inline double confidence_bound(const Normal& f, double sds) {
  return f.mean + sds * std::sqrt(f.variance);
}
inline double confidence_bound(const NormalMixture& f, double sds) {
  return f.weights.size() == 1 ? confidence_bound(Normal{f.means[0], f.variances[0]}, sds)
                               : f.quantile(normal_cdf(std::min(sds, 8.0)));
}

// It rises as that bound, on the good side, gets better. `unit` is f's scale.
Functional log_confidence_bound(const Incumbent& incumbent, double sds, double unit);

// What a reading tells of the optimum's value. `optima` has a column of equally likely values for
// each component.
Functional log_max_value_information(Incumbent incumbent, std::vector<Vector> optima);

// Such values, as if f were independent at the rows of x (Wang and Jegelka 2017). Each row counts
// with the probability that it is feasible.
std::vector<Vector> likely_optima(const Posterior& posterior, ConstView x, ConstSpan log_feasible,
                                  const Incumbent& incumbent);

Functional log_variance();  // the mean of the components'

// The log of a factor to this power.
Functional to_the(double power, Functional merit);

// log P(low ≤ f ≤ high)
Functional log_probability_within(double low, double high);

}  // namespace kriga::impl
