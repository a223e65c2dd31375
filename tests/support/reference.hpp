// A Gaussian process straight from the textbook, in long double, sharing no code with the library.
#pragma once

#include "support/support.hpp"

namespace kriga::test {

using Real = long double;
using Covariance = std::function<Real(ConstSpan, ConstSpan)>;

// The formulas of docs/formulas.md, beside the kernel formula that should equal each. Points have
// three inputs.
struct KernelCase {
  std::string formula;
  Covariance k;
};
const std::vector<KernelCase>& kernel_cases();

// Zero mean. A free mean goes in as one more term of the covariance.
class Reference {
 public:
  Reference(Covariance k, Sample sample, double noise_variance);

  [[nodiscard]] double mean(ConstSpan x) const;
  [[nodiscard]] double covariance(ConstSpan a, ConstSpan b) const;
  [[nodiscard]] double log_evidence() const;

 private:
  [[nodiscard]] std::vector<Real> whitened(std::vector<Real> b) const;
  [[nodiscard]] std::vector<Real> whitened_k(ConstSpan x) const;

  Covariance k_;
  Sample sample_;
  std::vector<std::vector<Real>> l_;
  std::vector<Real> z_;
};

}  // namespace kriga::test
