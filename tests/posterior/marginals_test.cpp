#include "posterior/marginals.hpp"

#include <numbers>

#include "posterior/leave_one_out.hpp"
#include "support/mixture.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

using impl::Quantity;

double density(const Reference& gp, double x, double y, double noise) {
  const double variance = gp.covariance({&x, 1}, {&x, 1}) + noise;
  return std::exp(-std::pow(y - gp.mean({&x, 1}), 2) / (2 * variance)) /
         std::sqrt(2 * std::numbers::pi * variance);
}

TEST(Marginals, GradientsInXMatchDifferencesAloneAndInBatches) {
  const Sample sample = smooth_sample(40, 3, 1);
  const Sample at = smooth_sample(11, 3, 2);
  for (const KernelCase& kernel_case : kernel_cases()) {
    SCOPED_TRACE(kernel_case.formula);
    const Gp gp = Gp::fit(sample.data(),
                          fixed(kernel_case.formula, 0.05).set("mean", "linear(slope[1] = 2)"));
    const Gradients batch = gp.predict_gradients({at.x, 3});
    const Vector last(at.point(10).begin(), at.point(10).end());
    const Gradients alone = gp.predict_gradients({last, 3});
    const auto mean = [&](const Vector& x) { return gp.predict_latent({x, 3}).mean[0]; };
    const auto variance = [&](const Vector& x) { return gp.predict_latent({x, 3}).variance[0]; };
    EXPECT_THAT(alone.mean_gradient, near(differences(mean, last), 1e-7));
    EXPECT_THAT(alone.variance_gradient, near(differences(variance, last), 1e-7));
    EXPECT_THAT(ConstSpan(batch.mean_gradient).last(3), near(alone.mean_gradient, 1e-10));
    EXPECT_THAT(ConstSpan(batch.variance_gradient).last(3), near(alone.variance_gradient, 1e-10));
  }
}

// A batch under a linear kernel is solved through the unit vectors, and one point directly.
TEST(Marginals, ALinearKernelGivesABatchWhatItGivesEachPoint) {
  const Sample sample = smooth_sample(70, 3, 1);
  const Sample at = smooth_sample(130, 3, 2);
  for (const char* kernel : {"linear(variance = [0.5, 1, 1.5])", "linear[2, 0](variance = 2)"}) {
    const Gp gp = Gp::fit(sample.data(), fixed(kernel, 0.05).set("mean", "constant"));
    const Moments batch = gp.predict_latent({at.x, 3});
    const Vector slopes = gp.predict_gradients({at.x, 3}).variance_gradient;
    for (Index i = 0; i < at.size(); ++i) {
      EXPECT_NEAR(batch.variance[i], gp.predict_latent({at.point(i), 3}).variance[0], 1e-12);
      EXPECT_THAT(ConstSpan(slopes).subspan(3 * i, 3),
                  near(gp.predict_gradients({at.point(i), 3}).variance_gradient, 1e-11));
    }
  }
}

TEST(Marginals, LeaveOneOutEqualsRefittingWithoutEachPoint) {
  Sample sample = smooth_sample(35, 3, 3);
  sample.noise = uniform(35, 4, 0, 0.1);
  // Each refit sees slightly other data, and so has a slightly other broad prior.
  for (const auto& [mean, tolerance] : {std::pair{"zero", 1e-11}, {"linear", 1e-5}}) {
    Options options = fixed(kernel_cases()[2].formula, 0.02);
    const LeaveOneOut loo = Gp::fit(sample.data(), options.set("mean", mean)).leave_one_out();
    for (Index i = 0; i < sample.size(); ++i) {
      const Gp rest = Gp::fit(sample.without(i).data(), options);
      const Moments refit = rest.predict_observed({sample.point(i), 3});
      const Data left_out({sample.point(i), 3}, {&sample.y[i], 1}, {&sample.noise[i], 1});
      EXPECT_THAT(
          (Vector{loo.mean[i], loo.variance[i], loo.log_density[i]}),
          near({refit.mean[0], refit.variance[0] + sample.noise[i], rest.log_density(left_out)[0]},
               tolerance));
    }
  }
}

TEST(Marginals, AMixtureHasItsOwnMomentsAndGradients) {
  const TwoComponents two;
  const Vector x{-0.7, 0.1, 1.4};
  Gradients found{{Vector(3), Vector(3)}, Vector(3), Vector(3)};
  impl::predict(two.posterior, {x.data(), 3, 1}, Quantity::observed,
                {found.mean.data(), found.variance.data(), found.mean_gradient.data(),
                 found.variance_gradient.data()});
  const auto mean = [&](const Vector& at) { return two.mean(at[0]); };
  const auto variance = [&](const Vector& at) { return two.covariance(at[0], at[0]); };
  for (int i = 0; i < 3; ++i) {
    EXPECT_NEAR(found.mean[i], mean({x[i]}), 1e-11);
    EXPECT_NEAR(found.variance[i], variance({x[i]}) + 0.3 * 0.01 + 0.7 * 0.2, 1e-11);
    EXPECT_NEAR(found.mean_gradient[i], differences(mean, {x[i]})[0], 1e-7);
    EXPECT_NEAR(found.variance_gradient[i], differences(variance, {x[i]})[0], 1e-7);
  }
}

TEST(Marginals, AMixtureHasItsOwnQuantilesAndDensities) {
  const TwoComponents two;
  const double x = 1.3;
  double y = 0;
  impl::predict_quantile(two.posterior, {&x, 1, 1}, Quantity::observed, 0.9, &y);
  const auto below = [&](const Reference& gp, double noise) {
    return std::erfc((gp.mean({&x, 1}) - y) /
                     std::sqrt(2 * (gp.covariance({&x, 1}, {&x, 1}) + noise))) /
           2;
  };
  EXPECT_NEAR(two.average(below, two.sample), 0.9, 1e-11);

  const double known = 0.05;
  double found = 0;
  impl::log_density(two.posterior, impl::copy_data(&x, 1, 1, &y, &known), &found);
  const auto at_y = [&](const Reference& gp, double noise) {
    return density(gp, x, y, noise + known);
  };
  EXPECT_NEAR(found, std::log(two.average(at_y, two.sample)), 1e-11);
}

TEST(Marginals, AMixtureLeavesOneOutWithItsWeightsHeld) {
  const TwoComponents two;
  Vector found(12);
  impl::leave_one_out(two.posterior, nullptr, nullptr, found.data());
  for (Index i = 0; i < 12; ++i) {
    const auto at_y = [&](const Reference& gp, double noise) {
      return density(gp, two.sample.x[i], two.sample.y[i], noise);
    };
    EXPECT_NEAR(found[i], std::log(two.average(at_y, two.sample.without(i))), 1e-10);
  }
}

TEST(Marginals, TheOrderOfComponentsChangesNothing) {
  TwoComponents two;
  const Vector at = uniform(5, 9);
  const auto predictions = [&] {
    Vector out(25);
    predict(two.posterior, {at.data(), 5, 1}, Quantity::observed,
            {out.data(), &out[5], &out[10], &out[15]});
    predict_quantile(two.posterior, {at.data(), 5, 1}, Quantity::observed, 0.9, &out[20]);
    return out;
  };
  const Vector before = predictions();
  std::ranges::reverse(two.posterior.components);
  std::ranges::reverse(two.posterior.weights);
  EXPECT_THAT(predictions(), near(before, 1e-13));
}

}  // namespace
}  // namespace kriga::test
