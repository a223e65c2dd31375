// The example of Chamon, Paternain and Ribeiro (2019): seven points read off their Figure 1.
#pragma once

#include "support/support.hpp"

namespace kriga::test {

inline const Sample seven_points{
    {0.19, 0.29, 1.32, 2.07, 4.56, 4.95, 6.4}, 1, {1.6, 1.46, 0.94, -0.64, -1.23, -0.54, 0.46}};

// θ is (1, κ, noise variance).
inline Options paper_options(double entropy = 1.0 / 7, double sparsity = 0) {
  Options options;
  options.set("kernel", "se(variance = 1, precision in [0, 6] uniform)").set("mean", "zero");
  options.set("likelihood", "gaussian(noise_variance in [1e-14, 1] uniform)");
  options.set("learn", "bpo").set("bpo.loss", "squared").set("bpo.validation", "in_sample");
  options.set("bpo.entropy", entropy).set("bpo.sparsity", sparsity);
  return options;
}

}  // namespace kriga::test
