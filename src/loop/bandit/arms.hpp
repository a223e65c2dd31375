// A bandit's arms as inputs of a model: an arm's features, perhaps a label, and then a context.
// With no features, the label is the arm's number.
#pragma once

#include "model/data.hpp"

namespace kriga::impl {

inline constexpr Index most_arms = 100'000;
inline constexpr Index most_bandit_inputs = 500;

class Arms {
 public:
  Arms(const double* features, Index count, Index d);  // d may be 0
  // If some have the same features, a label numbers those from 0.
  [[nodiscard]] Arms with_twins_labelled() &&;

  [[nodiscard]] Index size() const { return x_.rows; }
  [[nodiscard]] Index features() const { return features_; }
  [[nodiscard]] bool featureless() const { return features_ == 0; }
  [[nodiscard]] ConstView columns() const { return x_; }

  [[nodiscard]] Vector input(Index arm, ConstSpan context) const;
  [[nodiscard]] Matrix inputs(std::span<const Index> arms, ConstSpan context) const;

  // Those whose byte is not zero, or for null all. It refuses a mask that allows none.
  [[nodiscard]] std::vector<Index> allowed(const std::uint8_t* mask) const;
  // The nearest of these to the mean of all, in each feature's standard deviations.
  [[nodiscard]] Index most_central(std::span<const Index> arms) const;

 private:
  Index features_;
  Matrix x_;
};

}  // namespace kriga::impl
