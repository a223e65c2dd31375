#include "kernel/driver.hpp"

#include <numeric>

#include "model/model.hpp"
#include "support/reference.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

using impl::Matrix;

// A case's kernel between two sets of points, which share one point and some coordinates.
struct Bench {
  Bench(const KernelCase& kernel_case, Index rows, Index cols)
      : a(random_matrix(rows, 3, 1)),
        b(random_matrix(cols, 3, 2)),
        g(random_matrix(rows, cols, 3)),
        model({kernel_case.formula, "zero", "gaussian"},
              impl::copy_data(nullptr, 0, 3, nullptr, nullptr)),
        coefficients(model.coefficients(model.parameters().start())) {
    impl::copy(a.row_range(0, 1), b.row_range(0, 1));
    b(cols - 1, 1) = a(rows - 1, 1);
    std::fill(&g(rows, 0), &g(0, 1), std::nan(""));  // padding must not count
  }

  [[nodiscard]] Vector values(const Vector& at) const {
    const Matrix k(a.rows, b.rows);
    impl::KernelDriver(model.kernel()).values(at, a, b, k);
    return entries(k);
  }

  [[nodiscard]] double objective(const Vector& at) const {
    const Vector k = values(at);
    return std::inner_product(k.begin(), k.end(), entries(g).begin(), 0.0);
  }

  Matrix a;
  Matrix b;
  Matrix g;
  impl::Model model;
  Vector coefficients;
};

void for_each_bench(const std::function<void(const KernelCase&, Bench&)>& test) {
  with_each_instruction_set([&] {
    for (const KernelCase& kernel_case : kernel_cases()) {
      for (const auto& [rows, cols] : {std::pair{1, 1}, {37, 35}, {1100, 1}}) {
        SCOPED_TRACE(impl::cat(kernel_case.formula, ", ", rows, " by ", cols));
        Bench bench(kernel_case, rows, cols);
        test(kernel_case, bench);
      }
    }
  });
}

TEST(Driver, TheExponentialIsRightToTheLastPlaces) {
  const Vector x = uniform(4000, 1, 0, 69);
  const Matrix a(4002, 1);
  std::ranges::copy(x, a.data);
  a(4000, 0) = 1e100;
  const impl::Model model({"matern12(variance = 1, lengthscale = 1)", "zero", "gaussian"},
                          impl::copy_data(nullptr, 0, 1, nullptr, nullptr));
  with_each_instruction_set([&] {
    const Matrix k(a.rows, 1);
    impl::KernelDriver(model.kernel())
        .values(model.coefficients(model.parameters().start()), a, Matrix(1, 1), k);
    for (Index i = 0; i < 4000; ++i) ASSERT_NEAR(k(i, 0) / std::exp(-x[i]), 1, 4.5e-16) << x[i];
    EXPECT_EQ(k(4000, 0), 1e-30);
    EXPECT_EQ(k(4001, 0), 1);
  });
}

TEST(Driver, ValuesMatchTheTextbook) {
  for_each_bench([](const KernelCase& kernel_case, const Bench& bench) {
    const auto k = [&](const Matrix& a, Index i, const Matrix& b, Index j) {
      return static_cast<double>(
          kernel_case.k(entries(a.row_range(i, 1)), entries(b.row_range(j, 1))));
    };
    Vector expected;
    Vector expected_diagonal;
    for (Index j = 0; j < bench.b.rows; ++j) {
      for (Index i = 0; i < bench.a.rows; ++i) expected.push_back(k(bench.a, i, bench.b, j));
      expected_diagonal.push_back(k(bench.b, j, bench.b, j));
    }
    EXPECT_THAT(bench.values(bench.coefficients), near(expected, 2e-14));
    Vector diagonal(bench.b.rows);
    impl::KernelDriver(bench.model.kernel()).diagonal(bench.coefficients, bench.b, diagonal);
    EXPECT_THAT(diagonal, near(expected_diagonal, 2e-14));
  });
}

TEST(Driver, GradientsInTheCoefficientsMatchDifferences) {
  for_each_bench([](const KernelCase&, const Bench& bench) {
    Vector gradient(bench.coefficients.size());
    impl::KernelDriver(bench.model.kernel())
        .add_gradient(bench.coefficients, bench.a, bench.b, bench.g, gradient);
    const auto objective = [&](const Vector& at) { return bench.objective(at); };
    EXPECT_THAT(gradient, near(differences(objective, bench.coefficients), 1e-7));
  });
}

TEST(Driver, GradientsInThePointsMatchDifferences) {
  for_each_bench([](const KernelCase& kernel_case, Bench& bench) {
    const Matrix gradient(bench.b.rows, 3);
    impl::KernelDriver(bench.model.kernel())
        .add_b_gradient(bench.coefficients, bench.a, bench.b, bench.g, gradient);
    for (const Index j : {Index{0}, bench.b.rows - 1}) {
      const impl::View point = bench.b.row_range(j, 1);
      const Vector original = entries(point);
      const auto objective = [&](const Vector& at) {
        impl::copy(impl::as_row(at), point);
        return bench.objective(bench.coefficients);
      };
      EXPECT_THAT(entries(gradient.row_range(j, 1)),
                  near(differences(objective, original, 1e-5), 1e-6))
          << kernel_case.formula;
      impl::copy(impl::as_row(original), point);
    }
  });
}

TEST(Driver, FarPointsHaveNoCorrelationAndNoSlope) {
  for (const std::string name : {"se", "matern12", "matern32", "matern52", "rq"}) {
    const Sample one{{0}, 1, {1}};
    const std::string kernel =
        name + "(variance = 1, lengthscale = 1e-90" + (name == "rq" ? ", alpha = 1)" : ")");
    const Gradients far =
        Gp::fit(one.data(), fixed(kernel, 0)).predict_gradients({Vector{1e100}, 1});
    EXPECT_THAT(
        (Vector{far.mean[0], far.variance[0], far.mean_gradient[0], far.variance_gradient[0]}),
        near({0, 1, 0, 0}, 1e-29))
        << name;
  }
}

}  // namespace
}  // namespace kriga::test
