// Column-major matrices and views of them.
#pragma once

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>
#include <type_traits>
#include <vector>

#include "core/memory.hpp"

namespace kriga::impl {

using Vector = std::vector<double>;
using Span = std::span<double>;
using ConstSpan = std::span<const double>;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline std::vector<Index> indices_below(Index n) {
  std::vector<Index> all(n);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

inline void append(Vector& all, ConstSpan part) { all.insert(all.end(), part.begin(), part.end()); }

// Columns of a Matrix are padded to a multiple of this, so SIMD loops need no remainder.
inline constexpr Index simd_width = 8;

constexpr Index ceil_div(Index a, Index b) { return (a + b - 1) / b; }
constexpr Index padded(Index rows) { return ceil_div(rows, simd_width) * simd_width; }

template <class T>
struct BasicView {
  T* data = nullptr;
  Index rows = 0;
  Index cols = 0;
  Index stride = 1;  // from one column to the next

  T& operator()(Index i, Index j) const { return data[i + j * stride]; }
  [[nodiscard]] bool empty() const { return rows == 0 || cols == 0; }
  [[nodiscard]] std::span<T> col(Index j) const {
    return {data + j * stride, static_cast<std::size_t>(rows)};
  }
  [[nodiscard]] BasicView block(Index i, Index j, Index height, Index width) const {
    return {data + i + j * stride, height, width, stride};
  }
  [[nodiscard]] BasicView row_range(Index i, Index height) const {
    return block(i, 0, height, cols);
  }
  [[nodiscard]] BasicView col_range(Index j, Index width) const { return block(0, j, rows, width); }

  operator BasicView<const T>() const  // NOLINT(google-explicit-constructor)
    requires(!std::is_const_v<T>)
  {
    return {data, rows, cols, stride};
  }
};
using View = BasicView<double>;
using ConstView = BasicView<const double>;

template <class Range>
auto as_row(Range&& values) {
  using T = std::remove_reference_t<decltype(*values.data())>;
  return BasicView<T>{values.data(), 1, std::ssize(values), 1};
}

template <class Range>
auto as_column(Range&& values) {
  const auto row = as_row(std::forward<Range>(values));
  return decltype(row){row.data, row.cols, 1, std::max<Index>(row.cols, 1)};
}

inline void fill(View a, double value) {
  for (Index j = 0; j < a.cols; ++j) std::ranges::fill(a.col(j), value);
}

inline void scale(double factor, View a) {
  for (Index j = 0; j < a.cols; ++j) {
    for (double& entry : a.col(j)) entry *= factor;
  }
}

inline void copy(ConstView from, View to) {
  for (Index j = 0; j < from.cols; ++j) std::ranges::copy(from.col(j), to.col(j).begin());
}

// Asks for entries that will soon be read.
inline void prefetch(ConstView a) {
  for (Index j = 0; j < a.cols; ++j) {
    for (Index i = 0; i < a.rows; i += simd_width) __builtin_prefetch(&a(i, j), 0, 2);
  }
}

inline void transpose(ConstView from, View to) {
  for (Index j = 0; j < from.cols; ++j) {
    for (Index i = 0; i < from.rows; ++i) to(j, i) = from(i, j);
  }
}

// A view that owns its entries. They start at zero, the padding too.
class Matrix : public View {
 public:
  Matrix() = default;
  Matrix(Index height, Index width)
      : View{nullptr, height, width, padded(std::max<Index>(height, 1))},
        storage_(allocate(stride * width)) {
    data = storage_.get();
    std::fill_n(data, stride * width, 0.0);
  }

 private:
  Storage storage_;
};

}  // namespace kriga::impl
