// Expectation propagation (Rasmussen and Williams §3.6), with all sites updated at once. A sweep
// is a factorisation and its inverse, 2n³/3 flops.
#pragma once

#include "posterior/approximate.hpp"

namespace kriga::impl {

class ExpectationPropagation : public ApproximateInference {
 public:
  ExpectationPropagation(const Model& model, const Data& data, int thread_limit, Accuracy accuracy)
      : ApproximateInference(model, data, thread_limit, accuracy, 3e-3) {}

 private:
  void examine(std::span<Local> locals) override;
  void advance(std::span<const Local> locals, Index sweep) override;
  [[nodiscard]] Site first_site(Index i) const override;
  [[nodiscard]] Site matching(Index i, const Normal& cavity, const LogCurve& tilted) const;

  double step_ = 1;
  Vector last_;  // the changes that the last sweep asked for
};

}  // namespace kriga::impl
