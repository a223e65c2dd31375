// Default starts and bounds for each kind of hyperparameter. docs/learning.md lists them.
#pragma once

#include "model/parameters.hpp"
#include "model/scales.hpp"

namespace kriga::impl {

inline constexpr Interval positive{smallest_value, largest_value};
inline constexpr Interval non_negative{0, 1e300};

// Multiples of the variance that a term is to explain.
inline constexpr Guess variance_guess{1, {0.1, 10}, {0.2, 100}, {0.2, 1e5}, {1e-8, 1e6}};
inline constexpr Guess summand_guess{
    1, {0.1, 10}, {1e-3, 30}, {1e-6, 1e4}, {1e-8, 1e6}};  // may explain little
inline constexpr Guess noise_guess{0.03, {1e-4, 0.1}, {1e-5, 1.5}, {1e-10, 1.5}, {1e-12, 1e4}};

// Lengthscales of metrics without a unit, for one input; and the shape of the rational quadratic.
inline constexpr Guess unitless_guess{1, {0.3, 3}, {0.2, 10}, {0.05, 100}, {1e-2, 1e4}};
inline constexpr Guess alpha_guess{1, {0.3, 10}, {0.1, 30}, {0.01, 100}, {1e-3, 1e5}};

// The scale of the Euclidean distance over several inputs, for each of them.
InputScale pooled(std::span<const InputScale> scales, std::span<const Index> columns);

// For one of d inputs of a kernel on n points. The `rank`-th such kernel of a formula starts
// shorter than those before it, so that twins do not start on a saddle.
Guess lengthscale_guess(const InputScale& input, Index n, Index d, Index rank);

// The caller may refine the start with a periodogram.
Guess period_guess(const InputScale& input);

}  // namespace kriga::impl
