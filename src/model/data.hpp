// Checked observations and query points.
#pragma once

#include <optional>
#include <string_view>

#include "core/matrix.hpp"

namespace kriga::impl {

inline constexpr Index most_columns = 100'000;
inline constexpr double largest_value = 1e100;  // squares and their sums then stay finite

// A caller's points: `count` contiguous rows of d doubles.
class Points {
 public:
  // Refuses NULL, a faulty size, and values that are not finite or exceed largest_value.
  Points(const double* x, Index count, Index d, std::string_view name = "x");

  [[nodiscard]] Index size() const { return by_point_.cols; }
  [[nodiscard]] Index dimension() const { return by_point_.rows; }

  [[nodiscard]] ConstSpan operator[](Index i) const { return by_point_.col(i); }

  [[nodiscard]] std::vector<Vector> rows() const;

  // Copies points [first, first + to.rows) into the rows of `to`.
  void copy_to(Index first, View to) const { transpose(by_point_.col_range(first, to.rows), to); }

 private:
  ConstView by_point_;
};

// The rows of x one after another, as Points takes them.
Vector flattened(ConstView x);

struct Data {
  Matrix x;  // n × d, stored input by input
  Vector y;
  Vector noise;  // known variances, or empty

  [[nodiscard]] Index size() const { return x.rows; }
  [[nodiscard]] Index dimension() const { return x.cols; }
  [[nodiscard]] double known_noise(Index i) const { return noise.empty() ? 0 : noise[i]; }
  // Those rows, and then all of `more`, if any.
  [[nodiscard]] Data subset(std::span<const Index> rows, const Data* more = nullptr) const;
};

// The data less each row that repeats an earlier one exactly. Nothing if there is none, or if they
// may be chance: y takes few values, and some repeated points differ in it.
std::optional<Data> without_copies(const Data& data);

// The data with y = ±1. Refuses known noise, and labels that are not all 0/1 or all −1/+1.
Data as_labels(const Data& data);

// Checks and copies a caller's arrays; `noise` may be null.
Data copy_data(const double* x, Index n, Index d, const double* y, const double* noise);

}  // namespace kriga::impl
