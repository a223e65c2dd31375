// A classifier's likelihood: the label y = ±1 has probability p(y f).
#pragma once

#include <span>
#include <string_view>

#include "numerics/normal.hpp"

namespace kriga::impl {

// Both functions are concave in their first argument, with a curvature of at most 1.
struct Link {
  std::string_view name;
  LogCurve (*at)(double z);                            // log p(z)
  LogCurve (*averaged)(double mean, double variance);  // log E p(z) for a normal z; no twist
  double square_scale;                                 // p(z) is within 0.01 of Φ(z/s) for this s²

  // log P(y), where f follows the mixture.
  [[nodiscard]] double log_probability(double y, const NormalMixture& f) const;
  // P(y = 1), which is never 0 or 1.
  [[nodiscard]] double probability(const NormalMixture& f) const;
};

std::span<const Link> links();

}  // namespace kriga::impl
