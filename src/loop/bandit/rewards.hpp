// All that a bandit keeps of its rewards. The latest stay apart, as they came, so that later ones
// can show whether they were wild. Then they join the cells.
#pragma once

#include "loop/bandit/fence.hpp"

namespace kriga::impl {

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

  [[nodiscard]] Fence fence() const { return samples.fence(cells, recent, margin); }
  // Whether adding this value may change what the earlier ones mean.
  [[nodiscard]] bool surprising(double value, const Fence& now) const;

  // `noise` is an ordinary reward's variance. The first is for a reward that has been sampled.
  void add(Reward reward, const Fence& now, double noise);
  void sample_and_add(Reward reward, const Fence& now, double noise);
  // Drops what now looks like no part of the rewards' pattern. A surprising reward calls for it.
  void purge();
  [[nodiscard]] Cells pooled(double time, double noise) const;  // the recent ones too

 private:
  static constexpr std::size_t warm_run = 8;

  [[nodiscard]] bool collapsed(const Fence& now) const {
    return now.core > 0 && 100 * now.core < widest;
  }
  [[nodiscard]] bool warmed_up() const;
  [[nodiscard]] bool tainted() const;
  void keep_only_latest(std::size_t kept);
};

}  // namespace kriga::impl
