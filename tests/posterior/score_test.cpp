#include <numeric>

#include "support/reference.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

void expect_gradient(const std::function<Score(ConstSpan)>& score, const Vector& theta,
                     double tolerance) {
  const Score found = score(theta);
  const Vector expected =
      differences([&](const Vector& at) { return score(at).value; }, theta, 1e-5);
  for (std::size_t i = 0; i < theta.size(); ++i) {
    EXPECT_NEAR(found.gradient[i], expected[i], tolerance * (1 + std::abs(expected[i])))
        << "entry " << i;
  }
}

TEST(Score, GradientsMatchDifferencesForEveryKernelAndMean) {
  Sample sample = smooth_sample(70, 3, 1);
  sample.noise = uniform(70, 2, 0, 0.1);
  for (const KernelCase& kernel_case : kernel_cases()) {
    for (const char* mean : {"zero", "constant + linear[1]"}) {
      SCOPED_TRACE(kernel_case.formula + ", " + mean);
      const Gp gp = Gp::fit(sample.data(), fixed(kernel_case.formula, 0.05).set("mean", mean));
      const Vector theta = gp.report().list("theta");
      expect_gradient([&](ConstSpan at) { return gp.log_evidence(at); }, theta, 1e-6);
      expect_gradient([&](ConstSpan at) { return gp.leave_one_out_score(at); }, theta, 1e-6);
    }
  }
}

TEST(Score, AtAnotherThetaEqualsAFreshModels) {
  const Sample sample = smooth_sample(40, 1, 3);
  const Gp first = Gp::fit(sample.data(), fixed("se(variance = 1, lengthscale = 1)", 1));
  const Gp second = Gp::fit(sample.data(), fixed("se(variance = 2, lengthscale = 0.3)", 0.1));
  const Vector theta{2, 0.3, 0.1};
  const Vector densities = second.leave_one_out().log_density;
  EXPECT_EQ(first.log_evidence(theta).value, second.report().number("log_evidence"));
  EXPECT_NEAR(first.leave_one_out_score(theta).value,
              std::reduce(densities.begin(), densities.end()), 1e-11);
}

// With K + jitter = v (C + εI), the derivative in v at v = 1 is (yᵀα − n)/2, and yᵀα scales as 1/v.
TEST(Score, TheGradientFollowsTheJitter) {
  const Sample twins{{0, 0, 0, 1}, 1, {0, 0, 0, 0}};
  const Gp gp = Gp::fit(twins.data(), fixed("se(variance = 1, lengthscale = 1)", 0));
  ASSERT_GT(gp.report().number("jitter"), 0);
  EXPECT_NEAR(gp.log_evidence(Vector{1, 1, 0}).gradient[0], -2, 1e-4);
}

}  // namespace
}  // namespace kriga::test
