// All that a bandit keeps of its rewards. The latest stay apart, as they came, so that later ones
// can show whether they were wild. Then they join the cells.
#pragma once

#include "loop/bandit/cells.hpp"

namespace kriga::impl {

struct Reward {
  Locus locus;
  double time;  // the round of its choice
  double value;
};

// A reward outside it is wild.
struct Fence {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;
  double width = HUGE_VAL;  // of the range of ordinary rewards

  [[nodiscard]] bool holds(double value) const { return value >= low && value <= high; }
};

struct Rewards {
  static constexpr std::size_t window = 32;

  Cells cells;
  double margin;  // from the ordinary range to the fence, in its widths
  std::vector<Reward> recent = {};
  Vector distinct = {};  // the latest values that differ, which give a scale despite ties
  Index count = 0;
  Index wild = 0;      // of those in the cells
  bool binary = true;  // each has been 0 or 1

  // Whether adding this value may change what the earlier ones mean.
  [[nodiscard]] bool surprising(double value, const Fence& now) const;
  [[nodiscard]] Fence fence() const;

  // `noise` is an ordinary reward's variance.
  void add(Reward reward, const Fence& now, double noise);
  [[nodiscard]] Cells pooled(double time, double noise) const;  // the recent ones too
};

}  // namespace kriga::impl
