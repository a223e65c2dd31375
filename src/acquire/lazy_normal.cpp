#include "acquire/lazy_normal.hpp"

#include <cmath>

#include "numerics/substitution.hpp"

namespace kriga::impl {

LazyNormal::LazyNormal(Index bands, Index most_readings)
    : mean(bands * band_height),
      variance(mean.size()),
      most_readings_(most_readings),
      seen_(bands) {}

void LazyNormal::catch_up(Index band, const Covariance& covariance) {
  for_each_block(band, seen_[band], readings(), [&](View fresh, Index first) {
    const ConstView pivots =
        panels_[first / panel_width].pivots.row_range(first % panel_width, fresh.cols);
    covariance(first, fresh);
    for_each_block(band, 0, first, [&](ConstView left, Index j) {
      add_product(-1, left, transposed(pivots.col_range(j, left.cols)), fresh);
    });
    divide(fresh, transposed(pivots.col_range(first, fresh.cols)));
    take_in(fresh, ConstSpan(surprises_).subspan(first), band_of(mean, band),
            band_of(variance, band));
  });
  seen_[band] = readings();
}

void LazyNormal::read(Index i, double noise, double surprise) {
  const Index k = readings();
  if (k % panel_width == 0) {
    const Index width = std::min(panel_width, most_readings_ - k);
    panels_.push_back({allocate(std::ssize(mean) * width), Matrix(width, k + width)});
  }
  const View row = panels_.back().pivots.row_range(k % panel_width, 1);
  for (Index j = 0; j < k; ++j) row(0, j) = factor(i, j);
  row(0, k) = std::sqrt(variance[i] + noise);
  surprises_.push_back(surprise);
}

void LazyNormal::subtract_gram(Index a, Index b, Index from, View tile) const {
  for_each_block(a, from, readings(), [&](ConstView left, Index j) {
    const ConstView right = block(b, j / panel_width).col_range(j % panel_width, left.cols);
    add_product(-1, left, transposed(right), tile);
  });
}

}  // namespace kriga::impl
