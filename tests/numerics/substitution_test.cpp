#include "numerics/substitution.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Substitution, UndoesAProductWithTheTriangleOrItsTranspose) {
  constexpr Index n = 13;
  const impl::Matrix l = random_matrix(n, n, 1);
  for (Index j = 0; j < n; ++j) {
    std::fill_n(l.col(j).begin(), j, 0);
    l(j, j) += 3;
  }
  with_each_instruction_set([&] {
    for (Index rows = 1; rows <= 42; ++rows) {
      for (const bool transposed : {false, true}) {
        const impl::Matrix x = random_matrix(rows, n, 2);
        const Vector b = entries(x);
        impl::divide(x, transposed ? impl::transposed(l) : impl::Operand(l));
        EXPECT_THAT(naive_product(x, l, transposed), near(b, 1e-13));
      }
    }
  });
}

}  // namespace
}  // namespace kriga::test
