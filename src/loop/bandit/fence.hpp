// Which rewards are ordinary. That is judged on samples of the whole history, or with forgetting of
// what is remembered of it, so that a burst of wild rewards does not pass for a new level.
#pragma once

#include "loop/bandit/cells.hpp"

namespace kriga::impl {

// A reward outside it is wild.
struct Fence {
  double low = -infinity;
  double high = infinity;
  double width = infinity;  // of the range of ordinary rewards
  double core = 0;          // the same, had there been no cells to widen it
  double median = 0;        // of the distinct values

  [[nodiscard]] bool holds(double value) const { return value >= low && value <= high; }
};

// A uniform sample of a stream (Vitter 1985), or one that is renewed at a half-life.
struct Reservoir {
  static constexpr std::size_t capacity = 128;

  Vector values = {};
  Index offered = 0;

  void offer(double value, double half_life);
};

struct Samples {
  Reservoir all = {};
  Reservoir distinct = {};  // which gives a scale despite ties

  void offer(double value, double half_life);
  [[nodiscard]] bool has(double value) const {
    return std::ranges::count(distinct.values, value) > 0;
  }
  // It lies `margin` widths beyond the ordinary range.
  [[nodiscard]] Fence fence(const Cells& cells, std::span<const Reward> recent,
                            double margin) const;
};

}  // namespace kriga::impl
