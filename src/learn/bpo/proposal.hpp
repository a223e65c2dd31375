// Moves for the sampler's chains. They work in z = Φ⁻¹(place), where the box is a standard normal.
#pragma once

#include "core/matrix.hpp"
#include "numerics/random.hpp"

namespace kriga::impl {

// An autoregressive step that leaves a Student t fitted to the nodes unchanged. It is accepted as
// often in many dimensions as in few, wherever the target is close to that t.
class Proposal {
 public:
  // Fitted to weighted points, which are worth `independent` independent ones.
  Proposal(std::span<const Vector> points, ConstSpan weights, double independent);

  struct State {
    Vector z;
    Vector white;      // z less the centre, in the fit's own units
    double log_ratio;  // of the box's density to the fit's
  };
  [[nodiscard]] State at(const Vector& z) const;
  // A step of 1 forgets the start.
  [[nodiscard]] State move(const State& from, double step, Random& random) const;

 private:
  [[nodiscard]] static double log_ratio(const Vector& z, const Vector& white);

  Vector centre_;
  Matrix root_;  // the lower Cholesky factor of the covariance
};

}  // namespace kriga::impl
