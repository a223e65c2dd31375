#pragma once

#include "support/support.hpp"

namespace kriga::test {

// The sample mean and covariance of rows of m values.
inline Joint moments_of(const Vector& draws, Index m) {
  const Index count = std::ssize(draws) / m;
  Joint joint{Vector(m), Vector(m * m)};
  for (Index s = 0; s < count; ++s) {
    for (Index i = 0; i < m; ++i) joint.mean[i] += draws[s * m + i] / static_cast<double>(count);
  }
  for (Index s = 0; s < count; ++s) {
    for (Index k = 0; k < m * m; ++k) {
      joint.covariance[k] += (draws[s * m + k / m] - joint.mean[k / m]) *
                             (draws[s * m + k % m] - joint.mean[k % m]) /
                             static_cast<double>(count);
    }
  }
  return joint;
}

}  // namespace kriga::test
