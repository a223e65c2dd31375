// Exact inference under Gaussian noise, with jitter where rounding calls for it.
#pragma once

#include "posterior/inference.hpp"

namespace kriga::impl {

class ExactInference : public Inference {
 public:
  ExactInference(const Model& model, const Data& data, int thread_limit, Cholesky spare = {})
      : Inference(model, data, thread_limit, std::move(spare)) {}

  [[nodiscard]] bool try_condition(ConstSpan theta) override;  // n³/3 flops
  // With this jitter and no other.
  [[nodiscard]] bool try_condition(ConstSpan theta, double jitter);
  // From a component whose data were these readings' first `kept`, with `removed` among them. It
  // holds θ and the jitter, and is false where more jitter is needed. O(n²) for each change.
  [[nodiscard]] bool try_update(const Component& old, std::span<const Index> kept,
                                std::span<const Index> removed);

 private:
  [[nodiscard]] Cholesky::Fill covariance();
  [[nodiscard]] bool sound(double prior) const;
};

}  // namespace kriga::impl
