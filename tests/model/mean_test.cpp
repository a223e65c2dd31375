#include <numeric>

#include "support/reference.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

Gp fit_with(const Sample& sample, const std::string& mean) {
  return Gp::fit(sample.data(), fixed(kernel_cases()[3].formula, 0.04).set("mean", mean));
}

TEST(Mean, FixedCoefficientsShiftTheData) {
  const Sample sample = smooth_sample(25, 3, 1);
  Sample shifted = sample;
  for (Index i = 0; i < 25; ++i) shifted.y[i] += 5 - 2 * sample.point(i)[2];
  const Vector at{0.1, 0.2, 0.3};
  const Gradients plain = fit_with(sample, "zero").predict_gradients({at, 3});
  const Gradients moved =
      fit_with(shifted, "constant(value = 5) + linear[2](slope = -2)").predict_gradients({at, 3});
  EXPECT_NEAR(moved.mean[0], plain.mean[0] + 5 - 0.6, 1e-12);
  EXPECT_NEAR(moved.mean_gradient[2], plain.mean_gradient[2] - 2, 1e-12);
  EXPECT_EQ(moved.variance, plain.variance);
}

// Universal kriging is the limit of a kernel with a huge linear term.
TEST(Mean, FreeCoefficientsAreIntegratedOut) {
  const Sample sample = smooth_sample(15, 3, 2);
  const auto k = [](ConstSpan a, ConstSpan b) {
    return kernel_cases()[3].k(a, b) + 1e8L * (1 + Real{a[0]} * b[0] + Real{a[2]} * b[2]);
  };
  const Reference flat(k, sample, 0.04);
  const Gp gp = fit_with(sample, "constant + linear[0, 2]");
  for (const Vector& at : {Vector{0.1, 0.2, 0.3}, Vector{9, 0, -9}}) {
    const Moments found = gp.predict_latent({at, 3});
    EXPECT_NEAR(found.mean[0], flat.mean(at), 1e-4);
    EXPECT_NEAR(found.variance[0] / flat.covariance(at, at), 1, 1e-5);
  }
}

TEST(Mean, TheEvidenceIsThatOfTheDocumentedPrior) {
  Sample sample = smooth_sample(15, 3, 3);
  const double evidence = fit_with(sample, "constant").report().number("log_evidence");
  const double centre = std::reduce(sample.y.begin(), sample.y.end()) / 15;
  double variance = 0;
  for (double& y : sample.y) variance += std::pow(y -= centre, 2) / 15;
  const auto k = [&](ConstSpan a, ConstSpan b) {
    return kernel_cases()[3].k(a, b) + 1e6 * variance;
  };
  EXPECT_NEAR(evidence, Reference(k, sample, 0.04).log_evidence(), 1e-9);
}

TEST(Mean, CoefficientsAreReportedInTheCallersUnits) {
  Sample sample = smooth_sample(60, 3, 4, 0);
  for (Index i = 0; i < 60; ++i) {
    sample.x[3 * i] += 2000;
    sample.y[i] = 7 + 3 * sample.point(i)[0] - 0.5 * sample.point(i)[1];
  }
  const Report report = Gp::fit(sample.data(), Options().set("mean", "linear")).report();
  EXPECT_EQ(report.text("mean"), "constant + linear");
  EXPECT_THAT((Vector{report.number("constant.value"), report.number("linear.slope[0]"),
                      report.number("linear.slope[1]"), report.number("linear.slope[2]")}),
              near({7, 3, -0.5, 0}, 1e-6));
}

TEST(Mean, ZeroKeepsTheLineThroughTheOrigin) {
  const Sample sample{{1, 2}, 1, {3, 4}};
  const Gp gp =
      Gp::fit(sample.data(), fixed("constant(variance = 0)", 1).set("mean", "zero + linear"));
  EXPECT_NEAR(gp.report().number("linear.slope[0]"), 11.0 / 5, 1e-6);
  EXPECT_EQ(gp.predict_latent({Vector{0}, 1}).mean[0], 0);
}

TEST(Mean, TheCallersFunctionEntersAsAColumn) {
  Sample sample{{}, 2, {}};
  for (const double x : uniform(30, 5)) {
    sample.x.insert(sample.x.end(), {x, std::exp(3 * x)});
    sample.y.push_back(std::exp(3 * x) + 0.1 * std::sin(5 * x));
  }
  const Gp gp =
      Gp::fit(sample.data(), Options().set("kernel", "se[0]").set("mean", "linear[1](slope = 1)"));
  EXPECT_NEAR(gp.predict_latent({Vector{9, std::exp(27)}, 2}).mean[0], std::exp(27), 0.01);
}

TEST(Mean, CollinearColumnsAreHarmless) {
  Sample sample = smooth_sample(20, 3, 6);
  for (Index i = 0; i < 20; ++i) sample.x[3 * i + 2] = 2 * sample.x[3 * i] + 1;
  const Points at{sample.point(3), 3};
  const Moments all = fit_with(sample, "linear").predict_latent(at);
  const Moments independent = fit_with(sample, "linear[0, 1]").predict_latent(at);
  EXPECT_THAT(all.mean, near(independent.mean, 1e-6));
  EXPECT_THAT(all.variance, near(independent.variance, 1e-6));
}

TEST(Mean, NamesEachFault) {
  const auto refusal = [](const char* mean) {
    return message_of([&] { fit_with(smooth_sample(5, 3, 1), mean); });
  };
  EXPECT_THAT(refusal("constant * linear"), HasSubstr("do not multiply"));
  EXPECT_THAT(refusal("zero + constant"), HasSubstr("at most"));
  EXPECT_THAT(refusal("linear(slope ~ 1)"), HasSubstr("no start or bounds"));
  EXPECT_THAT(refusal("linear[3]"), HasSubstr("names column 3"));
  EXPECT_THAT(refusal("const"), HasSubstr("did you mean 'constant'"));
}

}  // namespace
}  // namespace kriga::test
