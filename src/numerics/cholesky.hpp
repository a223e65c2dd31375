// The Cholesky factor L Lᵀ = A, by tiles. Each tile is computed by one task in a fixed order of
// operations, so the bits do not depend on the number of threads.
#pragma once

#include <functional>
#include <limits>

#include "numerics/strips.hpp"

namespace kriga::impl {

// The rounding error of a factorisation of order n, as a share of the matrix's diagonal.
constexpr double rounding_share(Index n) {
  return static_cast<double>(n + 16) * std::numeric_limits<double>::epsilon();
}

class Cholesky {
 public:
  // Writes the tile of A whose corner is (row, col).
  using Fill = std::function<void(Index row, Index col, View tile, int worker)>;

  Cholesky() = default;
  explicit Cholesky(Index n) : l_(n, Strips::Shape::lower) {}
  Cholesky(Index n, Cholesky spare) : l_(n, Strips::Shape::lower, std::move(spare.l_)) {}

  // False if A is not positive definite to working precision. n³/3 flops.
  bool factorize(const Fill& fill, int threads);

  // Makes this the factor of `old`'s matrix on the rows that are kept, bordered by new ones, and
  // fails as factorize() does. Both lists are in increasing order. The new columns of A come first
  // in z, and are destroyed; the rest of z becomes L⁻¹z. It all takes one pass over the two
  // factors, and at most 3n² flops for each removed row and n² for each column of z.
  bool update(const Cholesky& old, std::span<const Index> kept, std::span<const Index> removed,
              View z, int threads);

  // Makes this the factor of c A.
  void rescale(double c);

  [[nodiscard]] Index size() const { return l_.size(); }
  [[nodiscard]] double log_determinant() const;  // of A

  // Right-hand sides are the rows of a Matrix, or one row. Each costs n² flops.
  void forward(View x) const { forward_from(0, x); }  // x ← L⁻¹x
  void backward(View x) const;                        // x ← L⁻ᵀx
  void forward_columns(View z) const;                 // z ← L⁻¹z, which suits a few columns
  // As backward(), with the one pass over L shared out.
  void backward_shared(View x, int threads) const;
  // How many of `count` right-hand sides to solve at a time: a multiple of 32.
  [[nodiscard]] Index batch_size(Index count) const;

  // U = L⁻ᵀ, so that A⁻¹ = U Uᵀ, into upper strips of the same size. n³/3 flops.
  void invert(Strips& u, int threads) const;
  // The diagonal of A⁻¹, at the same cost. Each thread holds one strip of U at a time.
  [[nodiscard]] Vector inverse_diagonal(int threads) const;

 private:
  // Forward substitution for rows that are zero before strip `from`; x holds the rest.
  void forward_from(Index from, View x) const;
  // Rows of U from `first` on, less the tiles of zeros on their left.
  void invert_rows(Index first, View rows) const;
  // Back substitution by strip j, for the unknowns of strips [from, to).
  void backward_strip(Index j, Index from, Index to, View x) const;
  [[nodiscard]] View rows(Index first, Index count) const;  // of one strip, up to their diagonal
  // Forward substitution for those rows of z, from which the terms before `from` have been taken.
  void solve_rows(Index first, Index count, Index from, View z) const;
  void keep(const Cholesky& old, std::span<const Index> kept, std::span<const Index> removed,
            View z, int threads);
  bool extend(Index from, View z);
  // Finishes a diagonal block from the columns on its left; `least` is scratch.
  [[nodiscard]] bool factorize_diagonal(ConstView left, View tile, Span least) const;

  Strips l_;
};

}  // namespace kriga::impl
