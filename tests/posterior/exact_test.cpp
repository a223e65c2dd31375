#include "support/reference.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Exact, EveryKernelMatchesTheTextbookPosterior) {
  Sample sample = smooth_sample(45, 3, 1);
  sample.noise = uniform(45, 2, 0, 0.1);
  const Sample at = smooth_sample(9, 3, 3);
  for (const auto& [formula, k] : kernel_cases()) {
    SCOPED_TRACE(formula);
    const Reference reference(k, sample, 0.05);
    const Gp gp = Gp::fit(sample.data(), fixed(formula, 0.05));
    EXPECT_NEAR(gp.report().number("log_evidence"), reference.log_evidence(), 1e-10);
    EXPECT_EQ(gp.report().number("jitter"), 0);
    const Moments latent = gp.predict_latent({at.x, 3});
    for (Index i = 0; i < at.size(); ++i) {
      EXPECT_NEAR(latent.mean[i], reference.mean(at.point(i)), 1e-11);
      EXPECT_NEAR(latent.variance[i], reference.covariance(at.point(i), at.point(i)), 1e-11);
    }
  }
}

TEST(Exact, NoDataGiveThePrior) {
  const Gp gp = Gp::fit(Sample{{}, 2, {}}.data(), fixed("se(variance = 3)", 0.5));
  const Vector at{0, 0, 5, 5};
  EXPECT_THAT(gp.predict_observed({at, 2}).mean, ElementsAre(0, 0));
  EXPECT_THAT(gp.predict_observed({at, 2}).variance, ElementsAre(3.5, 3.5));
  EXPECT_THAT(gp.predict_gradients({at, 2}).variance_gradient, ElementsAre(0, 0, 0, 0));
  EXPECT_EQ(gp.predict_joint({at, 2}).covariance[0], 3);
  EXPECT_EQ(gp.log_evidence(gp.report().list("theta")).value, 0);
  EXPECT_TRUE(gp.leave_one_out().mean.empty());
  EXPECT_TRUE(gp.predict_latent({{}, 2}).mean.empty());
}

TEST(Exact, JitterIsRelativeAndOnlyForSingularMatrices) {
  for (const double unit : {1e-6, 1.0, 1e6}) {
    const Sample twins{{0, 0, 1}, 1, {unit, 3 * unit, 0}};
    const Gp gp = Gp::fit(twins.data(),
                          fixed(impl::cat("se(lengthscale = 1, variance = ", unit * unit, ")"), 0));
    EXPECT_NEAR(gp.report().number("jitter") / unit / unit, 1e-10, 1e-20);
    EXPECT_NEAR(gp.predict_latent({Vector{0}, 1}).mean[0] / unit, 2, 1e-4);
  }
}

TEST(Exact, JitterDoesNotSwampTheNoiseUnderAHugeTrend) {
  Sample sample = smooth_sample(60, 1, 5);
  for (Index i = 0; i < 60; ++i) sample.y[i] += 1e6 * sample.x[i];
  const auto k = [](ConstSpan a, ConstSpan b) {
    return 1e12L * a[0] * b[0] + std::exp(-2 * std::pow(Real{a[0]} - b[0], 2));
  };
  const Gp gp = Gp::fit(
      sample.data(), fixed("linear(variance = 1e12) + se(variance = 1, lengthscale = 0.5)", 0.008));
  const Vector at{0.25};
  EXPECT_LT(gp.report().number("jitter"), 0.02);
  EXPECT_NEAR(gp.predict_latent({at, 1}).mean[0], Reference(k, sample, 0.008).mean(at), 0.02);
}

// Maximum likelihood drives such a model to the edge of what doubles can factorise.
TEST(Exact, NoiseFreeErrorBarsAreNotLostInRounding) {
  const auto f = [](double x) { return std::sin(5 * x) + x * x; };
  const Vector at = uniform(200, 4, 0, 1);
  for (const int n : {30, 100, 200, 230, 500}) {
    Sample sample;
    for (int i = 0; i < n; ++i) sample.y.push_back(f(sample.x.emplace_back(i / (n - 1.0))));
    for (const char* kernel : {"matern52", "se"}) {
      Options options;
      options.set("kernel", kernel).set("likelihood", "gaussian(noise_variance = 0)");
      const Moments found = Gp::fit(sample.data(), options).predict_latent({at, 1});
      int covered = 0;
      for (int i = 0; i < 200; ++i)
        covered += static_cast<int>(std::pow(found.mean[i] - f(at[i]), 2) < 4 * found.variance[i]);
      EXPECT_GE(covered, 180) << kernel << " " << n;
    }
  }
}

TEST(Exact, ACovarianceOfZeroOrInfinityIsAnError) {
  const Sample sample{{0, 1e90}, 1, {1, 2}};
  for (const char* kernel : {"constant(variance = 0)", "polynomial(variance = 1, offset = 1)"}) {
    EXPECT_THAT(message_of([&] { Gp::fit(sample.data(), fixed(kernel, 0)); }),
                HasSubstr("zero or overflows"));
  }
}

}  // namespace
}  // namespace kriga::test
