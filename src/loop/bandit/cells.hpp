// Rewards pooled by where they were earned. A cell acts as one reading of their mean, with the
// noise variance over their weight. With forgetting, weights halve every `half_life` rounds.
#pragma once

#include <cmath>
#include <map>

#include "kernel/kernel.hpp"

namespace kriga::impl {

struct Locus {
  static constexpr Index several = -1;

  Index arm;
  Vector x;

  bool operator<(const Locus& other) const {
    return std::tie(arm, x) < std::tie(other.arm, other.x);
  }
};

struct Reward {
  Locus locus;
  double time;  // the round of its choice
  double value;
};

struct Tally {
  double time;  // the round at which the weight and the squares hold
  double mean;
  double weight = 1;
  double squares = 0;  // about the mean,
  double freedom = 0;  // and their degrees of freedom
  double blur = 0;     // the likely gap from f at the locus to its mean over the rewards' own loci

  [[nodiscard]] bool believed() const { return weight > 0.5; }  // not of wild rewards alone
};

class Cells {
 public:
  explicit Cells(double half_life) : half_life_(half_life) {}

  std::map<Locus, Tally> all;

  [[nodiscard]] Index size() const { return std::ssize(all); }
  [[nodiscard]] double half_life() const { return half_life_; }
  [[nodiscard]] double decay(double age) const { return std::exp2(-age / half_life_); }

  void add(const Locus& locus, const Tally& tally);
  // Brings the weights to this time. A cell with no reward for ten half-lives goes.
  void age_to(double now);
  // Joins the cells that the kernel can least tell apart, until `most` are left. O(n²).
  void thin(Index most, const Kernel& kernel, ConstSpan coefficients, bool across_arms);

 private:
  [[nodiscard]] Tally aged(Tally tally, double now) const;
  [[nodiscard]] Tally pooled(Tally a, Tally b) const;

  double half_life_;
};

}  // namespace kriga::impl
