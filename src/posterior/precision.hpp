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

  [[nodiscard]] Vector times(ConstSpan v) const;  // P v; O(n²)

  void expand(Strips& full, int threads) const;  // P itself; n³/3 flops

 private:
  Strips u_;
  Matrix c_;
};

// The diagonal of P alone, in O(n) memory. n³/3 flops.
Vector precision_diagonal(const Component& component, int threads);

// The posterior of f at a label, less that label's site.
inline Normal cavity_of(const Site& site, double alpha, double precision) {
  return {site.value - alpha / precision, std::max(1 / precision - 1 / site.precision, 0.0)};
}

// The diagonal of P, from that of (K + Σ)⁻¹.
Vector less_trend(Vector whole, ConstView c);

}  // namespace kriga::impl
