#include <cstdlib>
#include <numeric>

#include "support/moments.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

// Faults that users of other libraries have met, each with its right answer.

constexpr const char* unit_se = "se(variance = 1, lengthscale = 1)";

Moments latent_at(const Gp& gp, const Vector& x) { return gp.predict_latent({x, std::ssize(x)}); }

Sample of_function(const Vector& x, const std::function<double(double)>& f) {
  Sample sample{x, 1, x};
  std::ranges::transform(x, sample.y.begin(), f);
  return sample;
}

Vector even(int count) {
  Vector x(count);
  for (int i = 0; i < count; ++i) x[i] = i / (count - 1.0);
  return x;
}

Gp prior(Index d, const std::string& kernel) {
  return Gp::fit(Sample{{}, d, {}}.data(), fixed(kernel, 0));
}

TEST(Cases, TheUnitOfYDoesNotMatter) {
  const auto at = [](double c, double b) {
    const Sample sample =
        of_function({0, 1, 2, 3, 4, 5, 6}, [=](double x) { return c * std::sin(x) + b; });
    const Moments found = latent_at(Gp::fit(sample.data()), {2.5});
    return Vector{(found.mean[0] - b) / c, std::sqrt(found.variance[0]) / c};
  };
  EXPECT_NEAR(at(1, 0)[0], 0.598, 0.01);
  for (const double c : {1e-90, 1e-6, 1e-3, 1e3, 1e6, 1e90}) {
    for (const double b : {0.0, -7 * c, 1e6 * c})
      EXPECT_THAT(at(c, b), near(at(1, 0), 1e-6)) << c << " " << b;
  }
}

TEST(Cases, TheUnitOfEachInputDoesNotMatter) {
  const Sample sample = smooth_sample(30, 2, 1);
  const auto converted = [](Vector x) {
    for (std::size_t i = 0; i < x.size(); ++i)
      x[i] = i % 2 == 0 ? 1e5 * x[i] + 1.7e9 : 1e-70 * (x[i] - 3);
    return x;
  };
  for (const char* mean : {"constant", "linear"}) {
    Options options;
    options.set("mean", mean);
    const Moments plain = latent_at(Gp::fit(sample.data(), options), {0.3, 1.2});
    const Moments other = latent_at(
        Gp::fit(Sample{converted(sample.x), 2, sample.y}.data(), options), converted({0.3, 1.2}));
    EXPECT_THAT(other.mean, near(plain.mean, 1e-6));
    EXPECT_THAT(other.variance, near(plain.variance, 1e-6));
  }
}

TEST(Cases, TheLengthscaleDoesNotCollapse) {
  const Sample sample = of_function(even(10), [](double x) { return std::sin(6 * x); });
  EXPECT_NEAR(latent_at(Gp::fit(sample.data()), {0.25}).mean[0], 0.997, 0.005);
}

TEST(Cases, ConstantReadingsGiveThatConstant) {
  for (const Vector& y : {Vector{7}, {7, 7, 7}, {7, std::nextafter(7, 8), 7}, {0, 0}}) {
    Sample sample{y, 1, y};
    std::iota(sample.x.begin(), sample.x.end(), 0);
    const Moments far = latent_at(Gp::fit(sample.data()), {10});
    EXPECT_NEAR(far.mean[0], y[0], 1e-9);
    EXPECT_TRUE(std::isfinite(far.variance[0]) && far.variance[0] > 0) << far.variance[0];
  }
}

TEST(Cases, AConstantInputHasNoInfluence) {
  Sample sample = smooth_sample(20, 3, 2);
  for (int i = 0; i < 20; ++i) sample.x[3 * i + 2] = 0.5;
  for (const char* mean : {"constant", "linear"}) {
    const Gp gp = Gp::fit(sample.data(), Options().set("mean", mean));
    EXPECT_THAT(latent_at(gp, {0.1, 0.2, 0.6}).mean,
                near(latent_at(gp, {0.1, 0.2, 0.5}).mean, 1e-12));
    EXPECT_THAT(latent_at(gp, {0.1, 0.2, 0.6}).variance,
                near(latent_at(gp, {0.1, 0.2, 0.5}).variance, 1e-12));
  }
}

TEST(Cases, TimestampsKeepTheirDigits) {
  const Vector x{1.7e9, 1.7e9 + 0.5};
  EXPECT_NEAR(prior(1, unit_se).predict_joint({x, 1}).covariance[1], 0.882497, 1e-6);
  const Gp wave = prior(1, "periodic(variance = 1, lengthscale = 1, period = 1)");
  EXPECT_NEAR(wave.predict_joint({Vector{0.25, 1.7e9}, 1}).covariance[1], std::exp(-1), 1e-12);
}

TEST(Cases, ThePeriodicKernelRepeatsInEachInput) {
  const Gp gp = prior(2, "periodic(variance = 1, lengthscale = 1, period = 1)");
  EXPECT_THAT(gp.predict_joint({Vector{0, 0, 1, 0, 0, 1}, 2}).covariance,
              near(Vector(9, 1), 1e-15));
}

TEST(Cases, TinyVariancesGetNoJitter) {
  const Gp gp =
      Gp::fit(Sample{{0}, 1, {1e-6}}.data(), fixed("se(variance = 1e-12, lengthscale = 1)", 1e-16));
  EXPECT_NEAR(latent_at(gp, {0}).mean[0], 1e-6 / 1.0001, 1e-20);
  EXPECT_EQ(gp.report().number("jitter"), 0);
}

TEST(Cases, ObservedVarianceIncludesTheNoise) {
  const Gp gp = Gp::fit(Sample{{0}, 1, {1}}.data(), fixed(unit_se, 0.25));
  const Vector zero{0};
  EXPECT_NEAR(latent_at(gp, zero).mean[0], 0.8, 1e-15);
  EXPECT_NEAR(latent_at(gp, zero).variance[0], 0.2, 1e-15);
  EXPECT_NEAR(gp.predict_observed({zero, 1}).variance[0], 0.45, 1e-15);
  EXPECT_NEAR(gp.predict_quantile({zero, 1}, 0.975)[0], 0.8 + 1.959964 * std::sqrt(0.45), 1e-7);
  EXPECT_NEAR(gp.predict_latent_quantile({zero, 1}, 0.025)[0], 0.8 - 1.959964 * std::sqrt(0.2),
              1e-7);
}

TEST(Cases, ReplicatesArePooled) {
  const Gp gp = Gp::fit(Sample{{0, 0}, 1, {1, 3}}.data(), fixed(unit_se, 1));
  const Moments found = gp.predict_latent({Vector{0, 1e-9}, 1});
  EXPECT_THAT(found.mean, near({4.0 / 3, 4.0 / 3}, 1e-14));
  EXPECT_THAT(found.variance, near({1.0 / 3, 1.0 / 3}, 1e-14));
}

TEST(Cases, KnownNoiseIsAVarianceInTheUnitOfY) {
  const Sample sample{{0, 100}, 1, {1000, 1000}, {0.25e6, 3e6}};
  const Gp gp =
      Gp::fit(sample.data(),
              Options().set("kernel", "se(variance = 1e6, lengthscale = 1)").set("mean", "zero"));
  EXPECT_THAT(gp.predict_observed({sample.x, 1}).mean, near({800, 250}, 1e-9));
  EXPECT_THAT(gp.predict_observed({sample.x, 1}).variance, near({0.2e6, 0.75e6}, 1e-6));
}

TEST(Cases, GradientsAreInTheCallersUnits) {
  const Gp gp =
      Gp::fit(Sample{{0}, 1, {20}}.data(), fixed("se(variance = 400, lengthscale = 100)", 0));
  const Gradients found = gp.predict_gradients({Vector{100}, 1});
  EXPECT_NEAR(found.mean[0], 12.1306, 1e-4);
  EXPECT_NEAR(found.mean_gradient[0], -0.121306, 1e-6);
  EXPECT_NEAR(found.variance_gradient[0], 2.94304, 1e-5);
}

TEST(Cases, MaternGradientsAreRightAtRepeatedInputs) {
  const Gp gp = Gp::fit(Sample{{0, 0, 1}, 1, {1, 2, -1}}.data(),
                        fixed("matern52(variance = 1, lengthscale = 1)", 0.1));
  const Gradients found = gp.predict_gradients({Vector{0}, 1});
  const auto mean = [&](const Vector& x) { return latent_at(gp, x).mean[0]; };
  const auto variance = [&](const Vector& x) { return latent_at(gp, x).variance[0]; };
  const auto evidence = [&](const Vector& theta) { return gp.log_evidence(theta).value; };
  EXPECT_THAT(found.mean_gradient, near(differences(mean, {0}), 1e-8));
  EXPECT_THAT(found.variance_gradient, near(differences(variance, {0}), 1e-8));
  EXPECT_THAT(gp.log_evidence(Vector{1, 1, 0.1}).gradient,
              near(differences(evidence, {1, 1, 0.1}), 1e-7));
}

TEST(Cases, SamplesOfASingularCovarianceSucceed) {
  Vector x = even(50);
  x.push_back(x[20]);
  const Vector draws = prior(1, unit_se).sample_latent({x, 1}, 20'000, 1);
  Vector expected;
  for (const double a : x) {
    for (const double b : x) expected.push_back(std::exp(-(a - b) * (a - b) / 2));
  }
  EXPECT_THAT(moments_of(draws, 51).covariance, near(expected, 0.04));
  for (int s = 0; s < 20'000; ++s) ASSERT_NEAR(draws[51 * s + 20], draws[51 * s + 50], 1e-7);
}

// The sample with one more reading, which its noise makes worthless.
Sample with_idle_point(Sample sample) {
  sample.x.resize(sample.x.size() + sample.d, 0.5);
  sample.noise.assign(sample.y.size(), 0);
  sample.y.push_back(0);
  sample.noise.push_back(1e30);
  return sample;
}

TEST(Cases, TileSizesChangeNothing) {
  const Vector at = uniform(10, 3);
  const Vector theta{1, 1, 1, 0.01};
  for (const Index n : {8, 32, 1024, 2200, 5000}) {
    const Sample sample = smooth_sample(n, 2, 4);
    const Gp below = Gp::fit(sample.data(), fixed(unit_se, 0.01));
    const Gp above = Gp::fit(with_idle_point(sample).data(), fixed(unit_se, 0.01));
    EXPECT_THAT(above.predict_latent({at, 2}).mean,
                near(below.predict_latent({at, 2}).mean, 1e-10));
    EXPECT_THAT(above.predict_latent({at, 2}).variance,
                near(below.predict_latent({at, 2}).variance, 1e-12));
    EXPECT_THAT(above.log_evidence(theta).gradient, near(below.log_evidence(theta).gradient, 1e-5));
  }
}

TEST(Cases, BatchSizesChangeNothing) {
  const Gp gp = Gp::fit(smooth_sample(50, 1, 5).data());
  for (const Index m : {2, 8, 9, 96, 97, 1536, 1537, 4993}) {
    const Vector x = uniform(m, 6);
    const Moments batch = gp.predict_latent({x, 1});
    for (Index i = 0; i < m; ++i) {
      ASSERT_NEAR(batch.mean[i], latent_at(gp, {x[i]}).mean[0], 1e-11);
      ASSERT_NEAR(batch.variance[i], latent_at(gp, {x[i]}).variance[0], 1e-11);
    }
  }
}

TEST(Cases, TheSearchPlanCausesNoJumpInQuality) {
  for (const Index n : {249, 250, 600, 601, 625, 750, 751}) {
    const Sample sample = smooth_sample(n, 2, 7);
    const double direct =
        Gp::fit(sample.data(), Options().set("ml.starts", 1)).report().number("log_evidence");
    EXPECT_NEAR(
        Gp::fit(sample.data(), Options().set("learn", "ml")).report().number("log_evidence"),
        direct, 0.02)
        << n;
  }
}

// Rasmussen and Williams, section 5.4.3.
double co2_evidence(const std::string& path) {
  Sample record = read_sample(path);
  const double mean =
      std::reduce(record.y.begin(), record.y.end()) / static_cast<double>(record.size());
  for (double& y : record.y) y -= mean;
  const std::string kernel = impl::cat(
      "se(variance = 4356, lengthscale = 67) + se(variance = 5.76, lengthscale = 90) * "
      "periodic(lengthscale = 1.3, period = 1) + rq(variance = 0.4356, lengthscale = 1.2, alpha = "
      "0.78) + "
      "se(variance = 0.0324, lengthscale = ",
      1.6 / 12, ")");
  return Gp::fit(record.data(), fixed(kernel, 0.0361)).report().number("log_evidence");
}

TEST(Cases, TheEvidenceOfTheMonthlyCo2Record) {
  EXPECT_NEAR(co2_evidence(source_path("examples/data/co2_monthly.csv")), -116.98345, 1e-5);
}

TEST(Cases, TheEvidenceOfTheBooksCo2Record) {
  const char* folder = std::getenv("KRIGA_DATA");
  if (folder == nullptr) GTEST_SKIP() << "set KRIGA_DATA to a folder with co2_book.csv";
  EXPECT_NEAR(co2_evidence(std::string(folder) + "/co2_book.csv"), -108.63267, 1e-5);
}

}  // namespace
}  // namespace kriga::test
