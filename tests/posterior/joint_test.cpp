#include "posterior/joint.hpp"

#include "support/mixture.hpp"
#include "support/moments.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Joint, TheCovarianceMatchesTheTextbookAcrossBands) {
  const Sample sample = smooth_sample(20, 3, 1);
  const auto& [formula, k] = kernel_cases().back();
  const Reference reference(k, sample, 0.05);
  const Gp gp = Gp::fit(sample.data(), fixed(formula, 0.05));
  for (const Index m : {1, 96, 97, 200}) {
    const Sample at = smooth_sample(m, 3, 2);
    const Joint joint = gp.predict_joint({at.x, 3});
    for (Index i = 0; i < m; ++i) {
      const Index j = (7 * i + 96) % m;
      EXPECT_NEAR(joint.mean[i], reference.mean(at.point(i)), 1e-11);
      EXPECT_NEAR(joint.covariance[i * m + j], reference.covariance(at.point(i), at.point(j)),
                  1e-11);
      EXPECT_EQ(joint.covariance[i * m + j], joint.covariance[j * m + i]);
    }
  }
}

TEST(Joint, DoubtAboutTheMeanCorrelatesFarPoints) {
  const Sample one{{0}, 1, {4}};
  const Gp gp =
      Gp::fit(one.data(), fixed("se(variance = 1, lengthscale = 1)", 0.5).set("mean", "constant"));
  EXPECT_THAT(gp.predict_joint({Vector{-50, 50}, 1}).covariance, near({2.5, 1.5, 1.5, 2.5}, 1e-6));
}

TEST(Joint, AMixturesCovarianceAndSamplesIncludeItsDisagreement) {
  const TwoComponents two;
  const Vector x{-1.3, 0.1, 1.2, 1.4};
  Joint expected;
  for (const double a : x) {
    expected.mean.push_back(two.mean(a));
    for (const double b : x) expected.covariance.push_back(two.covariance(a, b));
  }
  Joint found{Vector(4), Vector(16)};
  impl::predict_joint(two.posterior, {x.data(), 4, 1}, found.mean.data(), found.covariance.data());
  EXPECT_THAT(found.mean, near(expected.mean, 1e-11));
  EXPECT_THAT(found.covariance, near(expected.covariance, 1e-11));

  Vector draws(400'000);
  impl::sample(two.posterior, {x.data(), 4, 1}, impl::Quantity::latent, 100'000, 1, draws.data());
  EXPECT_THAT(moments_of(draws, 4).mean, near(expected.mean, 0.015));
  EXPECT_THAT(moments_of(draws, 4).covariance, near(expected.covariance, 0.02));
}

TEST(Joint, ObservedSamplesAddIndependentNoise) {
  const Gp prior = Gp::fit(Sample{{}, 1, {}}.data(), fixed("constant(variance = 1)", 0.5));
  const Vector draws = prior.sample_observed({Vector{0, 0}, 1}, 50'000, 3);
  EXPECT_THAT(moments_of(draws, 2).covariance, near({1.5, 1, 1, 1.5}, 0.04));
}

TEST(Joint, SamplesPassThroughNoiseFreeDataAndFollowTheSeed) {
  const Sample sample{{0, 1, 2}, 1, {3, -1, 2}};
  const Gp gp = Gp::fit(sample.data(), fixed("se(variance = 1, lengthscale = 1)", 0));
  EXPECT_THAT(gp.sample_latent({sample.x, 1}, 1, 0), near(sample.y, 1e-12));
  const Vector x{0.5, 9};
  const Vector draws = gp.sample_latent({x, 1}, 200, 5);
  EXPECT_THAT(ConstSpan(draws).first(4), near(gp.sample_latent({x, 1}, 2, 5), 1e-14));
  EXPECT_NE(draws, gp.sample_latent({x, 1}, 200, 6));
}

}  // namespace
}  // namespace kriga::test
