#include "loop/bandit/arms.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "core/error.hpp"
#include "model/scales.hpp"

namespace kriga::impl {

Arms::Arms(const double* features, Index count, Index d) : features_(d) {
  require(count >= 1 && count <= most_arms, "count is ", count, "; a bandit has from 1 to ",
          most_arms, " arms");
  require(d >= 0 && d <= most_bandit_inputs, "d is ", d, "; an arm has from 0 to ",
          most_bandit_inputs, " features");
  x_ = Matrix(count, std::max<Index>(d, 1));
  std::iota(x_.data, x_.data + count, 0.0);
  if (d > 0) Points(features, count, d, "arms").copy_to(0, x_);
}

Arms Arms::with_twins_labelled() && {
  std::map<Vector, double> seen;
  Matrix labelled(size(), x_.cols + 1);
  copy(x_, labelled);
  for (Index arm = 0; arm < size(); ++arm) labelled(arm, x_.cols) = seen[input(arm, {})]++;
  if (std::ssize(seen) < size()) x_ = std::move(labelled);
  return std::move(*this);
}

Vector Arms::input(Index arm, ConstSpan context) const {
  Vector x = flattened(x_.row_range(arm, 1));
  append(x, context);
  return x;
}

Matrix Arms::inputs(std::span<const Index> arms, ConstSpan context) const {
  Matrix x(std::ssize(arms), x_.cols + std::ssize(context));
  for (Index j = 0; j < x.cols; ++j) {
    for (Index i = 0; i < x.rows; ++i)
      x(i, j) = j < x_.cols ? x_(arms[i], j) : context[j - x_.cols];
  }
  return x;
}

std::vector<Index> Arms::allowed(const std::uint8_t* mask) const {
  std::vector<Index> arms = indices_below(size());
  if (mask != nullptr) std::erase_if(arms, [&](Index arm) { return mask[arm] == 0; });
  require(!arms.empty(), "the mask 'allowed' is all zeros; allow an arm, or pass NULL for all");
  return arms;
}

Index Arms::most_central(std::span<const Index> arms) const {
  Vector squares(size());
  for (Index j = 0; j < features_; ++j) {
    const Spread spread = spread_of(x_.col(j));
    for (const Index arm : arms)
      squares[arm] += std::pow((x_(arm, j) - spread.mean) / spread.size(), 2);
  }
  // Rounding, which depends on the units, must not break a tie.
  return std::ranges::min(arms, {}, [&](Index arm) { return std::round(1e6 * squares[arm]); });
}

}  // namespace kriga::impl
