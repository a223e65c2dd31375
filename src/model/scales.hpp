// The sizes that the data suggest. Every default start and bound is a multiple of one of them,
// which is why results do not depend on units.
#pragma once

#include <optional>
#include <vector>

#include "model/data.hpp"

namespace kriga::impl {

inline constexpr double smallest_value = 1 / largest_value;

struct Spread {
  double mean = 0;
  double sd = 0;   // 0 for values that differ by rounding alone
  double rms = 1;  // about zero; 1 where that would be 0

  [[nodiscard]] double size() const { return sd > 0 ? sd : rms; }  // never 0
};

Spread spread_of(ConstSpan values);

struct InputScale : Spread {
  double range = 0;
  double gap = 0;  // the median step between distinct values
  // A constant column among varying ones says nothing, and is given no influence. If no column
  // varies, sd, range and gap fall back on the size of the values.
  bool ignored = false;
};

// The readings that say something about the size of y, where some have a known noise that drowns
// the others' signal; otherwise nothing.
std::optional<Data> without_drowned(const Data& data);

// The same, with each sd cut to what the middle 90% of the column could well have.
std::vector<InputScale> without_outliers(std::span<const InputScale> scales, const Data& data);

// Gaps need a sort. Without, they are those of even spacing.
std::vector<InputScale> input_scales(const Data& data, bool with_gaps = true);

}  // namespace kriga::impl
