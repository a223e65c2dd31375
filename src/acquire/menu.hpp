// The points of one selection, as the rows of one matrix: the candidates, then the planned points,
// and from the next band on any targets that are not simply the candidates. Bands are filled up
// with copies of their last point.
#pragma once

#include "acquire/sweeps.hpp"

namespace kriga::impl {

struct Menu {
  Matrix x;
  Index candidates = 0;
  Index planned = 0;
  Index first_target_band = 0;  // 0 where the targets are the candidates
  Vector target_weights = {};   // for whole bands; they sum to one

  [[nodiscard]] Index bands() const { return x.rows / band_height; }
  [[nodiscard]] Index candidate_bands() const { return ceil_div(candidates, band_height); }
  [[nodiscard]] Index target_bands() const { return std::ssize(target_weights) / band_height; }
  [[nodiscard]] ConstView band(Index b) const { return x.row_range(b * band_height, band_height); }

  // The targets' part of a vector over all the points.
  [[nodiscard]] ConstSpan at_targets(ConstSpan values) const {
    return values.subspan(first_target_band * band_height, target_weights.size());
  }
};

}  // namespace kriga::impl
