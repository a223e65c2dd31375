// What the model of the cells expects of each arm's mean reward g in one context.
//
// With a context, g is the process f. Without one, an arm also has a part of its own, whose
// variance η is the model's noise; so repeated pulls tell apart arms that f cannot. If the arm's
// cell has the mean y and the noise variance s, then with ρ = η/(η + s),
//
//   g | f  ~  N((1 − ρ) f + ρ y,  (1 − ρ) η).
#pragma once

#include "loop/bandit/arms.hpp"
#include "loop/bandit/belief.hpp"
#include "posterior/posterior.hpp"

namespace kriga::impl {

class Forecast {
 public:
  // `noise` is the variance of one reward.
  Forecast(const Arms& arms, ConstSpan context, Posterior posterior, const Cells& cells,
           double noise);

  void believe(std::span<const Locus* const> awaited);

  // Calls visit(g, i) for each arms[i]. O(n²) each.
  using Visit = std::function<void(const NormalMixture& g, Index i)>;
  void for_each(std::span<const Index> arms, const Visit& visit) const;
  [[nodiscard]] Vector bounds(std::span<const Index> arms, ConstSpan sds) const;
  // The best of these arms in each of `count` joint draws. Of many arms, only the 256 with the
  // highest bounds take part.
  [[nodiscard]] std::vector<Index> winners(std::span<const Index> arms, Index count,
                                           Random& random) const;
  [[nodiscard]] ArmBelief belief(double time) const;  // O(m³)

  [[nodiscard]] const Posterior& posterior() const { return posterior_; }
  [[nodiscard]] double noise() const { return noise_; }

 private:
  struct Own {
    double mean = 0;
    double weight = 0;
    double awaited = 0;
  };
  // 1 − ρ
  [[nodiscard]] double kept(double weight) const { return noise_ / (noise_ + own_ * weight); }
  [[nodiscard]] double mean_given(Index arm, double f) const;
  [[nodiscard]] double variance_given(double weight) const;

  const Arms& arms_;
  ConstSpan context_;
  Posterior posterior_;
  double noise_;
  double own_ = 0;  // η
  std::vector<Own> by_arm_;
};

}  // namespace kriga::impl
