#include "numerics/blas.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

using impl::Matrix;

TEST(Blas, ProductsOfEveryShapeMatchThreeLoops) {
  for (const auto [m, n, k] :
       {std::array{1, 1, 1}, {1, 7, 5}, {7, 1, 5}, {9, 4, 0}, {32, 32, 333}, {150, 150, 70}}) {
    const Matrix a = random_matrix(m, k, 1);
    const Matrix b = random_matrix(k, n, 2);
    const Matrix at(k, m);
    const Matrix bt(n, k);
    impl::transpose(a, at);
    impl::transpose(b, bt);
    for (const impl::Operand left : {impl::Operand(a), impl::transposed(at)}) {
      for (const impl::Operand right : {impl::Operand(b), impl::transposed(bt)}) {
        const Matrix c(m, n);
        impl::add_product(3, left, right, c);
        impl::add_product(-2, left, right, c);
        EXPECT_THAT(entries(c), near(naive_product(a, b), 1e-12));
      }
    }
  }
}

TEST(Blas, TheRootOfASingularMatrixHasItsRank) {
  const Matrix f = random_matrix(70, 5, 3);
  const Vector product = naive_product(f, f, true);
  Vector a = product;
  const Matrix root = impl::semidefinite_root({a.data(), 70, 70, 70}, 1e-12);
  EXPECT_EQ(root.cols, 5);
  EXPECT_THAT(naive_product(root, root, true), near(product, 1e-12));
}

TEST(Blas, OrthogonalizeFactorsItsArgument) {
  const Matrix q = random_matrix(20, 4, 4);
  const Vector a = entries(q);
  const Matrix r = impl::orthogonalize(q);
  EXPECT_THAT(naive_product(q, r, true), near(a, 1e-14));
  EXPECT_NEAR(impl::dot(q.col(3), q.col(3)), 1, 1e-14);
  EXPECT_NEAR(impl::dot(q.col(0), q.col(3)), 0, 1e-14);
}

}  // namespace
}  // namespace kriga::test
