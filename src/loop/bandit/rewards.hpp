// All that a bandit keeps of its rewards. The latest stay apart, as they came, so that later ones
// can show whether they were wild. Then they join the cells.
#pragma once

#include "loop/bandit/fence.hpp"

namespace kriga::impl {

struct Reward {
  Locus locus;
  double time;  // the round of its choice
  double value;
};

struct Rewards {
  static constexpr std::size_t window = 32;

  Cells cells;
  double margin;  // from the ordinary range to the fence, in its widths
  std::vector<Reward> recent = {};
  Samples samples = {};
  double widest = 0;  // the fence's core since the last purge
  Index count = 0;
  Index wild = 0;      // of those in the cells
  bool binary = true;  // each has been 0 or 1

  [[nodiscard]] Fence fence() const { return samples.fence(cells, margin); }
  // Whether adding this value may change what the earlier ones mean.
  [[nodiscard]] bool surprising(double value, const Fence& now) const;

  // `noise` is an ordinary reward's variance. The samples are the caller's to keep up.
  void add(Reward reward, const Fence& now, double noise);
  // Drops what now looks like no part of the rewards' pattern. A surprising reward calls for it.
  void purge();
  [[nodiscard]] Cells pooled(double time, double noise) const;  // the recent ones too

 private:
  [[nodiscard]] bool collapsed(const Fence& now) const {
    return now.core > 0 && 100 * now.core < widest;
  }
  void drop_warm_up();
};

}  // namespace kriga::impl
