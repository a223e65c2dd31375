#include "numerics/squares.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Squares, RowsAreSummedWhateverLiesBelowThem) {
  for (const auto& [rows, cols] : {std::pair<Index, Index>{1, 5}, {7, 32}, {9, 33}, {24, 70}}) {
    const impl::Matrix a = random_matrix(rows + 1, cols, 1);
    impl::fill(a.row_range(rows, 1), std::nan(""));
    Vector expected(rows, 3);
    for (Index i = 0; i < rows; ++i) {
      for (Index j = 0; j < cols; ++j) expected[i] -= 2 * a(i, j) * a(i, j);
    }
    Vector sums(rows, 3);
    impl::add_row_squares(-2, a.row_range(0, rows), sums);
    EXPECT_THAT(sums, near(expected, 1e-12));
  }
}

}  // namespace
}  // namespace kriga::test
