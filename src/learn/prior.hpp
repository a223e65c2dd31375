// A weak prior for a point estimate, on the logarithms of θ. A parameter that has an entry for each
// input has those entries tied to their own mean, so that many inputs cannot fit the noise.
#pragma once

#include "model/model.hpp"

namespace kriga::impl {

class Prior {
 public:
  Prior() = default;  // flat
  // It leaves out periods, a regression's variances, and whatever the caller fixed or bounded.
  explicit Prior(const Model& model);

  // Less a constant. Its gradient in θ is added to `gradient`, unless that is empty.
  [[nodiscard]] double log_density(ConstSpan theta, Span gradient) const;

 private:
  struct Group {
    bool is_variance;
    std::vector<Index> entries = {};
  };

  Vector centre_;
  std::vector<Group> groups_;
};

}  // namespace kriga::impl
