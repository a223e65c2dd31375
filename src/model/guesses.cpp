#include "model/guesses.hpp"

#include <cmath>

namespace kriga::impl {

InputScale pooled(std::span<const InputScale> scales, std::span<const Index> columns) {
  InputScale all{{0, 0, 0}, 0, largest_value, true};
  const double root_d = std::sqrt(static_cast<double>(columns.size()));
  for (const Index column : columns) {
    const InputScale& input = scales[column];
    all.rms = std::hypot(all.rms, input.rms / root_d);
    if (input.ignored) continue;
    all.sd = std::hypot(all.sd, input.sd / root_d);
    all.gap = std::min(all.gap, input.gap);
    all.ignored = false;
  }
  return all;
}

Guess lengthscale_guess(const InputScale& input, Index n, Index d, Index rank) {
  if (input.ignored) return Guess::exactly(largest_value);
  const auto inputs = static_cast<double>(d);
  const double across = input.sd * std::sqrt(inputs);  // a typical distance between two points
  const double between = input.gap * std::pow(static_cast<double>(n + 1), 1 - 1 / inputs);
  const Interval likely{std::min(between, across / 3), 3 * across};
  // Below a quarter of the gap, neighbours are unrelated and the evidence is flat.
  return {std::max(across / std::pow(3, rank), likely.low),
          likely,
          {std::min(likely.low, across * 0.2), 100 * across},
          {std::min(likely.low, across * 0.2), 1000 * across},
          {std::min(input.gap / 4, likely.low), 1e4 * across}};
}

Guess period_guess(const InputScale& input) {
  if (input.ignored) return Guess::exactly(input.rms);
  const double shortest = std::min(2 * input.gap, input.range);  // any shorter is an alias
  const Interval likely{shortest, input.range};
  return {input.range, likely, likely, likely, {shortest, 10 * input.range}};
}

}  // namespace kriga::impl
