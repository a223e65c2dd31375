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

TEST(Substitution, ARowTimesAStripIsThePlainProduct) {
  with_each_instruction_set([&] {
    for (const Index height : {7, 32, 96}) {
      const impl::Matrix strip = random_matrix(height, 37, 1);
      const Vector x = normal(37, 2);
      Vector y = naive_product(impl::as_row(x), strip, true);
      impl::subtract_rows(impl::as_row(x), impl::transposed(strip), impl::as_row(y));
      EXPECT_THAT(y, near(Vector(height), 1e-13));
      const Vector u = normal(height, 3);
      Vector v = naive_product(impl::as_row(u), strip);
      impl::subtract_rows(impl::as_row(u), strip, impl::as_row(v));
      EXPECT_THAT(v, near(Vector(37), 1e-13));
    }
  });
}

TEST(Substitution, FactorisesEachSizeAndRefusesAnIndefiniteMatrix) {
  with_each_instruction_set([&] {
    for (Index n = 1; n <= 70; ++n) {
      const impl::Matrix f = random_matrix(n, n + 5, 3);
      const Vector square = naive_product(f, f, true);
      const impl::Matrix a(n, n);
      impl::copy({square.data(), n, n, n}, a);
      ASSERT_TRUE(impl::cholesky(a));
      for (Index j = 0; j < n; ++j) std::fill_n(a.col(j).begin(), j, 0);
      EXPECT_THAT(naive_product(a, a, true), near(square, 1e-12));
      impl::copy({square.data(), n, n, n}, a);
      a(n - 1, n - 1) = n % 2 == 0 ? -1 : std::nan("");
      EXPECT_FALSE(impl::cholesky(a));
    }
  });
}

}  // namespace
}  // namespace kriga::test
