#include <numbers>
#include <numeric>
#include <thread>

#include "support/support.hpp"

namespace kriga::test {
namespace {

Options ml() {
  Options options;
  options.set("learn", "ml");
  return options;
}

Report fitted(const Sample& sample, const Options& options, const Progress& progress = {}) {
  return Gp::fit(sample.data(), options, progress).report();
}

TEST(MaximumLikelihood, MatchesTheClosedFormForPureNoise) {
  const Sample sample{uniform(50, 1), 1, normal(50, 2)};
  const double mean = std::reduce(sample.y.begin(), sample.y.end()) / 50;
  double squares = 0;
  for (const double y : sample.y) squares += (y - mean) * (y - mean);
  const Report report = fitted(sample, ml().set("kernel", "constant(variance = 0)"));
  EXPECT_NEAR(report.number("constant.value"), mean, 1e-12);
  EXPECT_NEAR(report.number("gaussian.noise_variance"), squares / 49, 1e-6);  // unbiased
}

TEST(MaximumLikelihood, NoPointOfAGridIsBetter) {
  const Sample sample = smooth_sample(12, 1, 3, 0.3);
  for (const bool evidence : {true, false}) {
    const Gp gp =
        Gp::fit(sample.data(), ml().set("kernel", "se(variance = 1)")
                                   .set("ml.objective", evidence ? "evidence" : "leave_one_out"));
    double best = -HUGE_VAL;
    for (int i = 0; i < 40 * 40; ++i) {
      const int row = i / 40;
      const Vector theta{1, 0.05 * std::pow(1.15, row), 1e-4 * std::pow(1.3, i % 40)};
      best =
          std::max(best, (evidence ? gp.log_evidence(theta) : gp.leave_one_out_score(theta)).value);
    }
    EXPECT_THAT(gp.report().number("objective") - best,
                AllOf(::testing::Gt(-1e-3), ::testing::Lt(0.2)));
  }
}

TEST(MaximumLikelihood, EndsWhereTheGradientVanishesForEachKindOfModel) {
  const Sample sample = smooth_sample(60, 2, 4);
  for (const char* kernel :
       {"matern32", "rq(isotropic)", "se[0] + linear[1] * linear[1]", "polynomial(degree = 4)",
        "se(variance in [1e-3, 1e3])", "periodic[0] * se[1] + constant"}) {
    const Gp gp = Gp::fit(sample.data(), ml().set("kernel", kernel).set("ml.tolerance", 1e-9));
    const Vector theta = gp.report().list("theta");
    const Score score = gp.log_evidence(theta);
    EXPECT_NEAR(score.value, gp.report().number("log_evidence"), 1e-7) << kernel;
    EXPECT_EQ(gp.report().text("ending"), "converged");
    for (std::size_t i = 0; i < theta.size(); ++i)
      EXPECT_NEAR(theta[i] * score.gradient[i], 0, 0.01) << kernel << " " << i;
  }
}

TEST(MaximumLikelihood, RecoversTheHyperparametersOfADraw) {
  Sample sample{uniform(1600, 5, 0, 10), 2, {}};
  const Gp truth = Gp::fit(Sample{{}, 2, {}}.data(),
                           fixed("matern52(variance = 4, lengthscale = [0.7, 2])", 0.04));
  sample.y = truth.sample_observed({sample.x, 2}, 1, 6);
  const Vector found = fitted(sample, ml()).list("theta");
  EXPECT_THAT((Vector{found[1] / 0.7, found[2] / 2, found[3] / 0.04}), near({1, 1, 1}, 0.2));
  EXPECT_NEAR(found[0], 4, 2);
}

TEST(MaximumLikelihood, FindsAnUnknownPeriod) {
  Sample sample{uniform(80, 7, 0, 30), 1, normal(80, 8)};
  for (int i = 0; i < 80; ++i) {
    sample.y[i] = 0.1 * sample.y[i] + std::exp(std::sin(2 * std::numbers::pi * sample.x[i] / 2.3));
  }
  EXPECT_NEAR(fitted(sample, ml().set("kernel", "periodic")).number("periodic.period[0]"), 2.3,
              0.01);
}

TEST(MaximumLikelihood, FurtherStartsEscapeAPoorOne) {
  const Sample sample = smooth_sample(40, 1, 9);
  Options options = ml();
  options.set("kernel", "se(lengthscale ~ 5000)");
  const double several = fitted(sample, options).number("log_evidence");
  EXPECT_GT(several, fitted(sample, options.set("ml.starts", 1)).number("log_evidence") + 10);
}

// A long lengthscale that takes the seasons for noise is a strong local maximum, with noise 4.4.
TEST(MaximumLikelihood, FineDetailIsNotTakenForNoise) {
  const Sample record = read_sample(source_path("examples/data/co2_monthly.csv"));
  for (const char* kernel : {"matern52", "se"}) {
    for (int seed = 0; seed < 6; ++seed) {
      const Report report = fitted(record, ml().set("kernel", kernel).set("seed", seed));
      EXPECT_LT(report.number("gaussian.noise_variance"), 0.5) << kernel << " " << seed;
    }
  }
}

// f at n points, even or random, on [0, range], plus noise.
Sample series(int n, double range, bool even, double noise_sd,
              const std::function<double(double)>& f) {
  Sample sample{uniform(n, 20, 0, range), 1, normal(n, 21)};
  for (int i = 0; i < n; ++i) {
    if (even) sample.x[i] = range * i / n;
    sample.y[i] = noise_sd * sample.y[i] + f(sample.x[i]);
  }
  return sample;
}

double wave(double t, double period) { return std::sin(2 * std::numbers::pi * t / period); }

double noise_sd(const Sample& sample, const Options& options) {
  return std::sqrt(fitted(sample, options).number("gaussian.noise_variance"));
}

TEST(MaximumLikelihood, ARippleIsNotTakenForNoise) {
  for (const double frequency : {12, 20, 25}) {
    const Sample sample = series(
        200, 10, true, 0.02, [=](double x) { return std::sin(x) + 0.2 * std::sin(frequency * x); });
    EXPECT_NEAR(noise_sd(sample, ml().set("kernel", "se")), 0.02, 0.006) << frequency;
  }
}

TEST(MaximumLikelihood, APeriodIsFoundBelowTheGapAndAmongItsAliases) {
  const auto period = [](const Sample& sample, const char* kernel) {
    return fitted(sample, ml().set("kernel", kernel)).number("periodic.period[0]");
  };
  const Sample sparse = series(240, 700, false, 0.1, [](double t) { return wave(t, 1); });
  EXPECT_NEAR(period(sparse, "periodic(period in [0.5, 1.9])"), 1, 1e-3);
  const Sample daily = series(200, 200, true, 0.1, [](double t) { return wave(t, 7); });
  EXPECT_NEAR(period(daily, "periodic(period in [1, 10])"), 7, 0.01);
}

TEST(MaximumLikelihood, EachPeriodicTermTakesAPeriodThatTheOthersAndTheMeanLeave) {
  const Sample both =
      series(200, 200, true, 0.1, [](double t) { return 2 * wave(t, 7) + wave(t, 30); });
  const Report two = fitted(both, ml().set("kernel", "periodic + periodic"));
  EXPECT_NEAR(two.number("periodic1.period[0]"), 7, 0.02);
  EXPECT_NEAR(two.number("periodic2.period[0]"), 30, 0.3);

  Sample known{{}, 2, both.y};
  for (const double t : both.x) known.x.insert(known.x.end(), {t, wave(t, 7)});
  Options options = ml();
  options.set("kernel", "periodic[0]").set("mean", "linear[1]").set("ml.starts", 1);
  EXPECT_NEAR(fitted(known, options).number("periodic.period[0]"), 30, 0.3);
}

TEST(MaximumLikelihood, AHugeTrendInTheKernelDoesNotHideTheRest) {
  const Sample offset = series(60, 10, true, 0.1, [](double x) { return std::sin(x) + 1e4; });
  const Sample sloped = series(60, 10, true, 0.1, [](double x) { return std::sin(x) + 1e4 * x; });
  const auto with = [](const Sample& sample, const char* kernel) {
    return noise_sd(sample, ml().set("kernel", kernel).set("mean", "zero"));
  };
  EXPECT_THAT((Vector{with(offset, "constant + se"), with(offset, "se + constant"),
                      with(sloped, "linear + se"), with(sloped, "se + linear"),
                      with(sloped, "linear(variance in [1, 1e12]) + se")}),
              near(Vector(5, 0.1), 0.025));
}

TEST(MaximumLikelihood, AReadingDrownedInKnownNoiseChangesNothing) {
  Sample sample = series(60, 10, true, 0.1, [](double x) { return std::sin(x); });
  sample.noise.assign(60, 0.01);
  sample.y[7] = 1e15;
  sample.noise[7] = 1e30;
  const Vector at{2.5};
  const Moments with = Gp::fit(sample.data(), ml()).predict_latent({at, 1});
  const Moments without = Gp::fit(sample.without(7).data(), ml()).predict_latent({at, 1});
  EXPECT_THAT(with.mean, near(without.mean, 1e-3));
  EXPECT_THAT(with.variance, near(without.variance, 1e-4));
}

TEST(MaximumLikelihood, HoldsFixedValuesAndReportsBounds) {
  const Sample sample = smooth_sample(40, 2, 10);
  const Report report =
      fitted(sample, ml().set("kernel", "se(lengthscale[0] in [2, 9], lengthscale[1] = 1.25)"));
  EXPECT_EQ(report.number("se.lengthscale[0]"), 2);
  EXPECT_EQ(report.number("se.lengthscale[1]"), 1.25);
  EXPECT_EQ(report.text("on_bound"), "se.lengthscale[0]");
  EXPECT_EQ(fitted(sample, ml().set("kernel", "se")).text("on_bound"), "");
}

TEST(MaximumLikelihood, AUniformRangeMayReachZero) {
  const Sample flat{{0, 1, 2, 3}, 1, {1, 1, 1, 1}};
  EXPECT_NEAR(
      fitted(flat, fixed("se(variance = 1, precision in [0, 6] uniform)", 0.1).set("learn", "ml"))
          .number("se.precision[0]"),
      0, 1e-4);
}

TEST(MaximumLikelihood, KnownNoiseReplacesTheLikelihoodsUnlessThatIsAskedFor) {
  Sample sample = smooth_sample(200, 1, 11, 0.3);
  sample.noise.assign(200, 0.04);
  EXPECT_EQ(fitted(sample, ml()).number("gaussian.noise_variance"), 0);
  const Report more = fitted(sample, ml().set("likelihood", "gaussian(noise_variance ~ 1)"));
  EXPECT_NEAR(more.number("gaussian.noise_variance"), 0.05, 0.025);
}

TEST(MaximumLikelihood, ThePrintedFormulasRebuildTheModel) {
  const Sample sample = smooth_sample(30, 3, 12);
  Options options = ml();
  options.set("kernel",
              "(se[0, 2] + rq(isotropic)) * periodic[1](precision ~ 1) + polynomial[1](degree = 3) "
              "+ categorical[2] * constant");
  const Report first = fitted(sample, options.set("mean", "linear[0, 1](slope[1] = 0.5)"));
  for (const char* part : {"kernel", "mean", "likelihood"}) options.set(part, first.text(part));
  const Report again = fitted(sample, options);
  EXPECT_EQ(again.number("evaluations"), 0);
  EXPECT_EQ(again.list("theta"), first.list("theta"));
  EXPECT_NEAR(again.number("log_evidence"), first.number("log_evidence"), 1e-8);
}

TEST(MaximumLikelihood, AWarmStartNeedsFewEvaluations) {
  const Sample sample = smooth_sample(60, 3, 13);
  const Report cold = fitted(sample, ml());
  const Report warm = fitted(sample, ml().set("ml.start", cold.list("theta")).set("ml.starts", 1));
  EXPECT_LE(warm.number("evaluations"), 6);
  EXPECT_GE(warm.number("log_evidence"), cold.number("log_evidence") - 1e-9);
}

TEST(MaximumLikelihood, RunningOutOfEvaluationsIsNoError) {
  const Report report =
      fitted(smooth_sample(40, 2, 14), ml().set("ml.max_evaluations", 3).set("ml.starts", 2));
  EXPECT_EQ(report.number("evaluations"), 6);
  EXPECT_EQ(report.number("converged"), 0);
  EXPECT_EQ(report.text("ending"), "evaluation_limit");
}

TEST(MaximumLikelihood, ProgressRunsOnTheCallerAndChangesNothing) {
  const Sample sample = smooth_sample(100, 2, 15);
  Vector evidences;
  const auto caller = std::this_thread::get_id();
  const Report watched = fitted(sample, ml().set("threads", 4), [&](const Report& so_far) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    evidences.push_back(so_far.number("log_evidence"));
    return true;
  });
  EXPECT_FALSE(evidences.empty());
  EXPECT_TRUE(std::ranges::is_sorted(evidences));
  EXPECT_EQ(watched.list("theta"), fitted(sample, ml()).list("theta"));
}

TEST(MaximumLikelihood, StoppingKeepsTheBestSoFar) {
  for (const Index n : {50, 300}) {  // the larger is stopped on a subset
    const Sample sample = smooth_sample(n, 2, 16);
    Vector best;
    const Report report = fitted(sample, ml().set("threads", 1), [&](const Report& so_far) {
      best = so_far.list("theta");
      return so_far.number("evaluations") < 5;
    });
    EXPECT_EQ(report.number("evaluations"), 5);
    EXPECT_EQ(report.text("ending"), "stopped");
    EXPECT_EQ(report.number("n"), n);
    EXPECT_NEAR(report.list("theta")[1], best[1], 1e-12);
  }
}

}  // namespace
}  // namespace kriga::test
