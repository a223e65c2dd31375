#include "numerics/cholesky.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

using impl::Matrix;

bool factorize(impl::Cholesky& factor, impl::ConstView a, int threads) {
  const auto fill = [a](Index row, Index col, impl::View tile, int) {
    impl::copy(a.block(row, col, tile.rows, tile.cols), tile);
  };
  return factor.factorize(fill, threads);
}

// ρ^|i − j|, whose determinant is (1 − ρ²)ⁿ⁻¹ and whose inverse is tridiagonal.
constexpr double rho = 0.9;
Matrix autoregression(Index n) {
  Matrix a(n, n);
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i < n; ++i) a(i, j) = std::pow(rho, std::abs(i - j));
  }
  return a;
}

TEST(Cholesky, SolvesOnBothSidesOfATileEdge) {
  for (const Index n : {1, 31, 32, 33, 64, 65, 150}) {
    const Matrix a = autoregression(n);
    impl::Cholesky factor(n);
    ASSERT_TRUE(factorize(factor, a, 3));
    EXPECT_NEAR(factor.log_determinant(), static_cast<double>(n - 1) * std::log(1 - rho * rho),
                1e-11);
    for (const Index rows : {1, 5}) {
      const Matrix x = random_matrix(rows, n, 1);
      const Vector b = entries(x);
      factor.forward(x);
      factor.backward(x);
      EXPECT_THAT(naive_product(x, a), near(b, 1e-12));
    }
  }
}

TEST(Cholesky, ASharedBackSubstitutionIsThePlainOneOnAnyThreads) {
  constexpr Index n = 1070;
  impl::Cholesky factor(n);
  ASSERT_TRUE(factorize(factor, autoregression(n), 2));
  const auto solved = [&](int threads) {
    Vector x = normal(n, 1);
    threads > 0 ? factor.backward_shared(impl::as_row(x), threads)
                : factor.backward(impl::as_row(x));
    return x;
  };
  EXPECT_THAT(solved(3), near(solved(0), 1e-12));
  EXPECT_EQ(solved(3), solved(1));
}

TEST(Cholesky, TheInverseFactorGivesTheInverse) {
  impl::Cholesky factor(100);
  ASSERT_TRUE(factorize(factor, autoregression(100), 2));
  impl::Strips u(100, impl::Strips::Shape::upper);
  factor.invert(u, 2);
  const Matrix diagonal(32, 32);
  const Matrix below(32, 32);
  u.add_gram_tile(1 - rho * rho, 1, 1, diagonal);
  u.add_gram_tile(1 - rho * rho, 2, 1, below);
  EXPECT_NEAR(diagonal(4, 4), 1 + rho * rho, 1e-12);
  EXPECT_NEAR(diagonal(5, 4), -rho, 1e-12);
  EXPECT_NEAR(below(0, 31), -rho, 1e-12);
  EXPECT_NEAR(below(7, 3), 0, 1e-12);
}

TEST(Cholesky, TheInverseDiagonalIsThatOfTheClosedForm) {
  for (const Index n : {2, 33, 100, 5001}) {  // the last takes rows across the edges of strips
    Vector powers(n);
    for (Index i = 0; i < n; ++i) powers[i] = std::pow(0.99, i);
    const auto fill = [&](Index row, Index col, impl::View tile, int) {
      for (Index j = 0; j < tile.cols; ++j) {
        for (Index i = 0; i < tile.rows; ++i) tile(i, j) = powers[std::abs(row + i - col - j)];
      }
    };
    impl::Cholesky factor(n);
    ASSERT_TRUE(factor.factorize(fill, 2));
    const double square = powers[1] * powers[1];
    Vector expected(n, (1 + square) / (1 - square));
    expected.front() = expected.back() = 1 / (1 - square);
    EXPECT_THAT(factor.inverse_diagonal(2), near(expected, 1e-9));
  }
}

TEST(Cholesky, RefusesIndefiniteSingularAndNonFiniteMatrices) {
  for (const double entry : {-1.0, rho * rho * (1 + 1e-15), std::nan(""), HUGE_VAL}) {
    const Matrix a = autoregression(100);
    a(99, 99) = entry;
    impl::Cholesky factor(100);
    EXPECT_FALSE(factorize(factor, a, 4)) << entry;
  }
  const Matrix a = autoregression(300);
  a(40, 40) = 0;  // with tasks still waiting on it
  impl::Cholesky factor(300);
  EXPECT_FALSE(factorize(factor, a, 4));
}

}  // namespace
}  // namespace kriga::test
