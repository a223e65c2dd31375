// The precision of y with the mean's coefficients integrated out:
//
//   P = (K + Σ + H Hᵀ)⁻¹ = U Uᵀ − C Cᵀ,   U = L⁻ᵀ,  C = L⁻ᵀQ.
//
// The evidence's gradient and everything left-one-out come from it.
#pragma once

#include "posterior/component.hpp"

namespace kriga::impl {

class Precision {
 public:
  Precision(Index n, Index p) : u_(n, Strips::Shape::upper), c_(n, p) {}

  void compute(const Component& component, int threads);  // n³/3 flops

  [[nodiscard]] const Strips& u() const { return u_; }
  [[nodiscard]] ConstView c() const { return c_; }

  // Leaving yᵢ out, its prediction has variance 1/Pᵢᵢ and misses by αᵢ/Pᵢᵢ. O(n²).
  [[nodiscard]] Vector diagonal() const;

  void expand(Strips& full, int threads) const;  // P itself; n³/3 flops

 private:
  Strips u_;
  Matrix c_;
};

// The diagonal of P, from that of (K + Σ)⁻¹.
Vector less_trend(Vector whole, ConstView c);

}  // namespace kriga::impl
