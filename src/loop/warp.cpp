#include "loop/warp.hpp"

#include <cmath>

#include "model/scales.hpp"

namespace kriga::impl {

Warp Warp::of(ConstSpan y, double sign, double bend) {
  Vector sorted(y.begin(), y.end());
  scale(sign, as_row(sorted));
  std::ranges::sort(sorted);
  if (sorted.empty()) return {sign};
  // The median of those that do not tie with the best, unless rounding is all that parts them.
  const double tie = sorted[0] + std::max(1e-14 * std::abs(sorted[0]), 1 / largest_value);
  const auto rest = std::ranges::upper_bound(sorted, tie);
  if (rest == sorted.end())
    return {sign, sign * sorted[0],
            sorted[0] != 0 ? std::max(std::abs(sorted[0]), 1 / largest_value) : 1};
  const double width = rest[(sorted.end() - rest - 1) / 2] - sorted[0];
  Warp warp{sign, sign * sorted[0], std::max(width, (sorted.back() - sorted[0]) / 1e50), bend};
  for (double& value : sorted) value = sign * warp(sign * value);
  const Spread spread = spread_of(sorted);
  warp.centre = spread.mean;
  warp.unit = spread.sd;
  return warp;
}

double Warp::operator()(double y) const {
  const double r = rank(y);
  return sign * ((r > 0 && bend > 0 ? std::log1p(bend * r) / bend : r) - centre) / unit;
}

double Warp::inverse(double w) const {
  const double g = sign * w * unit + centre;
  return origin + sign * width * (g > 0 && bend > 0 ? std::expm1(bend * g) / bend : g);
}

}  // namespace kriga::impl
