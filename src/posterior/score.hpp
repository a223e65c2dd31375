// How well a θ suits the data, with the gradient (Rasmussen and Williams §5.4).
#pragma once

#include <optional>

#include "posterior/inference.hpp"
#include "posterior/posterior.hpp"

namespace kriga::impl {

enum class Score {
  evidence,       // log p(y)
  leave_one_out,  // Σ log p(yᵢ | the others), for regression
};

// The n × n matrices that scoring with a gradient holds at once.
constexpr double matrices_for(Score score) { return score == Score::evidence ? 1 : 2; }

// Scores whatever θ the inference was last conditioned at, in the same memory each time.
class Scorer {
 public:
  Scorer(Score score, Inference& inference) : score_(score), inference_(inference) {}

  // Also writes the gradient in θ, unless `gradient` is empty. With it, the evidence takes 2n³/3
  // flops and leave-one-out 5n³/3.
  double operator()(Span gradient);

 private:
  double evidence(Span gradient);
  double leave_one_out(Span gradient);

  Score score_;
  Inference& inference_;
  std::optional<Strips> full_;
};

// The score of the posterior's model and data at any θ, and its gradient unless that is empty.
double score_at(const Posterior& posterior, Score score, ConstSpan theta, Span gradient);

}  // namespace kriga::impl
