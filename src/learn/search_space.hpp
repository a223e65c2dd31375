// The coordinates in which hyperparameters are searched: the logarithms of the free ones.
#pragma once

#include <optional>

#include "model/model.hpp"
#include "numerics/random.hpp"
#include "optimize/local.hpp"

namespace kriga::impl {

// Where the covariance's overall scale has a closed-form optimum, it is profiled out: one variance,
// the anchor, is held at the size that the data suggest, and the other variances are searched as
// ratios to it.
class SearchSpace {
 public:
  SearchSpace(const ParameterTable& parameters, bool profile_scale);

  [[nodiscard]] Index dimension() const { return std::ssize(free_); }
  [[nodiscard]] const Box& box() const { return box_; }
  // The factors that the covariance may be multiplied by, if the scale is profiled out.
  [[nodiscard]] const std::optional<Interval>& scale_range() const { return scale_range_; }

  [[nodiscard]] Vector theta(ConstSpan u) const;
  [[nodiscard]] Vector coordinates(Vector theta) const;
  // ∂/∂u from ∂/∂θ, at θ after any rescaling.
  void pull_back(ConstSpan theta, ConstSpan by_theta, Span by_u) const;

  // A start among the likely values. It may keep the starts that are better than a draw.
  [[nodiscard]] Vector draw(Random& random, bool keep_informed) const;
  // u, with each coordinate within a factor e² of the likely values, or at its start.
  [[nodiscard]] Vector drawn_in(Vector u) const;
  // Ladders of ever shorter lengthscales than u's, one for each of some low noise levels; none
  // where the points are too sparse to show a second scale.
  [[nodiscard]] std::vector<std::vector<Vector>> finer_than(const Vector& u) const;

  // The names of the parameters on a bound, at u with the covariance multiplied by `scale`.
  [[nodiscard]] std::vector<std::string> on_bound(ConstSpan u, double scale) const;

 private:
  [[nodiscard]] double edge(Index k) const;  // the likely values of coordinate k are ±this

  const ParameterTable& parameters_;
  Vector origin_;  // θ at u = 0
  std::vector<Index> free_;
  Index anchor_ = -1;
  std::optional<Interval> scale_range_;
  Box box_;
};

}  // namespace kriga::impl
