// An increasing map of an outcome y to the w that a model sees. It is linear on the good side of
// `origin`, and compresses the bad side by a logarithm, so that a few dreadful values do not hide
// the shape of the good ones:
//
//   r = sign (y − origin)/width,   w = sign (g(r) − centre)/unit,   g(r) = log(1 + bend · r)/bend.
#pragma once

#include "core/matrix.hpp"

namespace kriga::impl {

struct Warp {
  double sign = 1;  // 1 if less is better
  double origin = 0;
  double width = 1;
  double bend = 0;
  double centre = 0;
  double unit = 1;

  // From the best of these values, in widths of their median. Their w have mean 0 and variance 1.
  static Warp of(ConstSpan y, double sign, double bend);

  [[nodiscard]] Vector numbers() const { return {sign, origin, width, bend, centre, unit}; }

  [[nodiscard]] double rank(double y) const { return sign * (y - origin) / width; }  // r
  [[nodiscard]] double operator()(double y) const;
  [[nodiscard]] double slope(double y) const {
    return 1 / (1 + bend * std::max(rank(y), 0.0)) / width / unit;
  }
  [[nodiscard]] double inverse(double w) const;
};

}  // namespace kriga::impl
