// A square matrix stored as horizontal strips, each a contiguous column-major matrix. Square tiles
// are then contiguous too, and a triangle takes half the memory.
#pragma once

#include <vector>

#include "core/matrix.hpp"

namespace kriga::impl {

class Strips {
 public:
  // Which tiles are stored. Those on the diagonal always are, whole.
  enum class Shape { lower, upper, full };

  Strips() = default;
  // Entries are not initialised. They take the memory of `spare` if that is about the right size.
  Strips(Index n, Shape shape);
  Strips(Index n, Shape shape, Strips spare);

  static double entries(Index n, Shape shape);  // at most so many are stored

  [[nodiscard]] Index size() const { return n_; }
  [[nodiscard]] Index count() const { return std::ssize(strips_); }
  [[nodiscard]] Index first(Index i) const { return std::min(i * height_, n_); }
  [[nodiscard]] Index height(Index i) const { return first(i + 1) - first(i); }
  [[nodiscard]] Index strip_of(Index row) const { return row / height_; }

  // Tiles [from, to) of strip i, side by side.
  [[nodiscard]] View tiles(Index i, Index from, Index to) const {
    const Index skipped = shape_ == Shape::upper ? first(i) : 0;
    return strips_[i].col_range(first(from) - skipped, first(to) - first(from));
  }
  [[nodiscard]] View tile(Index i, Index j) const { return tiles(i, j, j + 1); }
  [[nodiscard]] View strip(Index i) const { return strips_[i]; }  // all that is stored

  // Adds scale · tile (i, j) of F Fᵀ to `sum`, where F is this matrix, upper or full.
  void add_gram_tile(double scale, Index i, Index j, View sum) const;

  // The rows of another matrix that strip i spans.
  template <class T>
  [[nodiscard]] BasicView<T> rows_of(BasicView<T> a, Index i) const {
    return a.row_range(first(i), height(i));
  }

 private:
  Index n_ = 0;
  Index height_ = 1;
  Shape shape_ = Shape::full;
  Index capacity_ = 0;
  Storage storage_;
  std::vector<View> strips_;
};

}  // namespace kriga::impl
