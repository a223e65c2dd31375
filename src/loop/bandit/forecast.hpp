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

  // measure(g, i) for each arms[i]. O(n²) each.
  using Measure = std::function<double(const NormalMixture& g, Index i)>;
  [[nodiscard]] Vector each(std::span<const Index> arms, const Measure& measure) const;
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
  [[nodiscard]] double kept(double weight) const {
    return noise_ / (noise_ + own_ * weight);
  }  // 1 − ρ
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
