#include <numeric>

#include "support/support.hpp"

namespace kriga::test {
namespace {

std::string learner(const Sample& sample, const Options& options = {}) {
  return Gp::fit(sample.data(), options, [](const Report&) { return false; })
      .report()
      .text("learn");
}

double mean_log_density(const Gp& gp, const Sample& test) {
  const Vector densities = gp.log_density(test.data());
  return std::reduce(densities.begin(), densities.end()) / static_cast<double>(test.size());
}

TEST(Fit, AutoChoosesBpoWhereThereIsDoubtAndItIsCheap) {
  EXPECT_EQ(learner(smooth_sample(300, 8, 1)), "bpo");
  EXPECT_EQ(learner(smooth_sample(301, 8, 1)), "ml");
  EXPECT_EQ(learner(smooth_sample(200, 100, 1)), "ml");
  EXPECT_EQ(learner(smooth_sample(0, 2, 1)), "ml");
  EXPECT_EQ(learner(smooth_sample(9, 2, 1), fixed("se(variance = 1, lengthscale = 1)", 1)), "ml");
  EXPECT_EQ(learner(smooth_sample(9, 2, 1), Options().set("ml.starts", 3)), "ml");
  EXPECT_EQ(learner(smooth_sample(301, 2, 1), Options().set("bpo.loss", "absolute")), "bpo");
  EXPECT_EQ(learner(smooth_sample(301, 2, 1), Options().set("bpo.components", 8)), "ml");
  EXPECT_EQ(learner(smooth_sample(100, 2, 1), Options().set("max_evaluations", 400)), "ml");
  EXPECT_EQ(learner(smooth_sample(200, 2, 1), Options().set("max_seconds", 0.005)), "ml");
}

TEST(Fit, TheChoiceCausesNoJumpInQuality) {
  const Sample above = smooth_sample(301, 1, 2);
  const Sample test = smooth_sample(1000, 1, 3);
  EXPECT_NEAR(mean_log_density(Gp::fit(above.without(0).data()), test),
              mean_log_density(Gp::fit(above.data()), test), 0.02);
}

TEST(Fit, IntervalsOnLittleDataAreHonest) {
  const Sample test = smooth_sample(100, 3, 4);
  const auto coverage = [&](const char* learn) {
    double covered = 0;
    for (unsigned seed = 10; seed < 70; seed += 2) {
      const Gp gp = Gp::fit(smooth_sample(10, 3, seed).data(), Options().set("learn", learn));
      const Vector low = gp.predict_quantile({test.x, 3}, 0.025);
      const Vector high = gp.predict_quantile({test.x, 3}, 0.975);
      for (int i = 0; i < 100; ++i) covered += low[i] < test.y[i] && test.y[i] < high[i] ? 1 : 0;
    }
    return covered / 3000;
  };
  EXPECT_NEAR(coverage("auto"), 0.95, 0.04);
  EXPECT_LT(coverage("ml"), 0.85);
}

TEST(Fit, RowsEnteredTwiceDoNotPassForAnAbsenceOfNoise) {
  for (const Index n : {40, 320}) {
    const Sample once = smooth_sample(n, 2, 5);
    Sample twice = once;
    twice.x.insert(twice.x.end(), once.x.begin(), once.x.end());
    twice.y.insert(twice.y.end(), once.y.begin(), once.y.end());
    twice.x.insert(twice.x.end(), {once.x[0], once.x[1]});  // and one true replicate
    twice.y.push_back(once.y[0] + 0.1);
    const Report report = Gp::fit(twice.data()).report();
    EXPECT_NEAR(std::sqrt(report.number("gaussian.noise_variance")), 0.1, 0.04);
    EXPECT_EQ(report.number("n"), 2 * n + 1);
  }
}

TEST(Fit, TiesAmongCoarseReadingsAreNoCopies) {
  Sample votes{uniform(200, 1, 0, 5), 1, uniform(200, 2, 0, 1)};
  for (int i = 0; i < 200; ++i) {
    votes.x[i] = std::floor(votes.x[i]);
    votes.y[i] = votes.y[i] < 0.1 + 0.2 * votes.x[i] ? 1 : 0;
  }
  EXPECT_THAT(Gp::fit(votes.data()).predict_latent({Vector{0, 4}, 1}).mean, near({0.1, 0.9}, 0.15));
}

TEST(Fit, TheMemoryBudgetCountsCopiesToo) {
  Sample tiled{{}, 1, {}};
  for (int i = 0; i < 200; ++i) tiled.y.push_back(std::sin(tiled.x.emplace_back(i % 10)));
  EXPECT_LE(Gp::fit(tiled.data(), Options().set("bpo.memory", 1e6)).report().number("components"),
            1e6 / (4 * 200 * 200));
}

TEST(Fit, NeitherAnEarlyStopNorAVastRangeGivesAWildModel) {
  const Sample test = smooth_sample(200, 1, 2);
  const Data data = smooth_sample(100, 1, 1).data();
  for (const double stop : {1, 20, 300}) {
    const auto until = [&](const Report& so_far) { return so_far.number("evaluations") < stop; };
    EXPECT_GT(mean_log_density(Gp::fit(data, {}, until), test), 0.5) << stop;
  }
  EXPECT_GT(mean_log_density(
                Gp::fit(data, Options().set("kernel", "se(lengthscale in [1e-100, 1e100])")), test),
            0.7);
}

TEST(Fit, AMixtureReportsItsComponentsAndPrintsItsMedians) {
  const Sample sample = smooth_sample(15, 2, 6);
  const Gp gp = Gp::fit(sample.data());
  const Report report = gp.report();
  const Vector thetas = report.list("component_thetas");
  double evidence = 0;
  for (Index c = 0; const double weight : report.list("component_weights")) {
    evidence += weight * std::exp(gp.log_evidence(ConstSpan(thetas).subspan(4 * c++, 4)).value);
  }
  EXPECT_NEAR(report.number("log_evidence"), std::log(evidence), 1e-9);
  EXPECT_THAT(report.text("kernel"), HasSubstr("mixture"));
  Options printed;
  printed.set("kernel", report.text("kernel")).set("likelihood", report.text("likelihood"));
  EXPECT_EQ(Gp::fit(sample.data(), printed).report().list("theta"), gp.theta_quantile(0.5));
}

TEST(Fit, NoDataGiveThePriorAveragedOverTheBox) {
  Options options = fixed("se(lengthscale = 1, variance in [1, 3] uniform)", 0);
  const Gp gp = Gp::fit(Sample{{}, 1, {}}.data(), options.set("learn", "bpo"));
  EXPECT_NEAR(gp.predict_latent({Vector{0}, 1}).variance[0], 2, 1e-3);
}

TEST(Refit, AWarmStartReachesTheSameAnswerSooner) {
  const Sample more = smooth_sample(5, 4, 8);
  const Sample test = smooth_sample(300, 4, 9);
  for (const char* learn : {"ml", "bpo"}) {
    Options options;
    options.set("learn", learn).set("kernel", "se");
    const Gp grown = Gp::fit(smooth_sample(60, 4, 7).data(), options).condition(more.data());
    const Gp warm = grown.refit();
    const Gp cold = grown.refit(Options().set("ml.start", Vector{1, 1, 1, 1, 1, 0.1}));
    EXPECT_LT(warm.report().number("evaluations"), 0.6 * cold.report().number("evaluations"))
        << learn;
    EXPECT_NEAR(warm.report().number("objective"), cold.report().number("objective"), 0.05)
        << learn;
    EXPECT_NEAR(mean_log_density(warm, test), mean_log_density(cold, test), 0.05) << learn;
    EXPECT_THAT(warm.report().text("kernel"), ::testing::StartsWith("se("));
  }
}

TEST(Refit, KeepsToABudgetOfEvaluationsOrOfTime) {
  const Sample louder = smooth_sample(40, 2, 11, 1);
  for (const char* learn : {"ml", "bpo"}) {
    const Gp grown = Gp::fit(smooth_sample(40, 2, 10).data(), Options().set("learn", learn))
                         .condition(louder.data());
    const Report counted = grown.refit(Options().set("max_evaluations", 3)).report();
    const Report timed = grown.refit(Options().set("max_seconds", 0).set("threads", 1)).report();
    EXPECT_EQ(counted.number("evaluations"), 3);
    EXPECT_EQ(counted.text("ending"), "evaluation_limit");
    EXPECT_EQ(timed.number("evaluations"), 1);
    EXPECT_EQ(timed.text("ending"), "time_limit");
    EXPECT_NEAR(std::sqrt(grown.refit().report().number("gaussian.noise_variance")), 0.7, 0.15)
        << learn;
  }
}

TEST(Refit, SmallBudgetsDoNotWearAMixtureDown) {
  Gp gp = Gp::fit(smooth_sample(30, 3, 1).data(), Options().set("learn", "bpo"));
  for (unsigned step = 0; step < 40; ++step) {
    gp = gp.update(smooth_sample(2, 3, step + 2).data(), std::vector<std::int64_t>{0, 1});
    gp = gp.refit(Options().set("max_evaluations", 60));
  }
  EXPECT_GE(gp.report().number("components"), 16);
}

TEST(Refit, RecoversFromAnIdleWindow) {
  const Sample moving = smooth_sample(60, 1, 1);
  const Sample idle{moving.x, 1, Vector(60)};
  std::vector<std::int64_t> all(60);
  std::iota(all.begin(), all.end(), 0);
  for (const char* learn : {"ml", "bpo"}) {
    const Gp gp =
        Gp::fit(moving.data(), Options().set("learn", learn)).update(idle.data(), all).refit();
    EXPECT_GT(mean_log_density(gp.update(moving.data(), all).refit(), smooth_sample(200, 1, 2)),
              0.7)
        << learn;
  }
}

TEST(Refit, DoesNotInheritAStart) {
  const Gp gp = Gp::fit(smooth_sample(9, 1, 1).data(), Options().set("ml.start", Vector{1, 1, 1}));
  EXPECT_EQ(gp.refit(Options().set("kernel", "rq")).report().list("theta").size(), 4);
}

TEST(Refit, NeedsTheCallbacksAgain) {
  const Custom custom{[](double f, double y) { return std::abs(f - y); },
                      [](double p, ConstSpan) { return p * p; }};
  Options options;
  const Gp gp = Gp::load(
      Gp::fit_custom(smooth_sample(6, 1, 1).data(), options.set("max_evaluations", 30), custom)
          .save());
  EXPECT_THAT(message_of([&] { (void)gp.refit(); }), HasSubstr("loss callback, which is not kept"));
  EXPECT_THAT(message_of([&] { (void)gp.refit({}, {custom.loss}); }),
              HasSubstr("penalty callback"));
  EXPECT_EQ(gp.refit({}, custom).report().text("bpo.loss"), "custom");
}

TEST(Refit, StillLearnsTheNoiseAfterReadingsOfKnownNoiseJoin) {
  const Gp gp = Gp::fit(smooth_sample(50, 1, 1).data()).condition(Sample{{0}, 1, {0}, {1}}.data());
  const Gp again = gp.refit(Options().set("hyperparameters", "matern52.lengthscale ~ 0.3"));
  EXPECT_NEAR(std::sqrt(again.report().number("gaussian.noise_variance")), 0.1, 0.03);
}

TEST(Refit, AnInputThatWasConstantComesIntoPlay) {
  Sample flat = smooth_sample(20, 2, 1);
  for (int i = 0; i < 20; ++i) flat.x[2 * i + 1] = 0;
  std::vector<std::int64_t> all(20);
  std::iota(all.begin(), all.end(), 0);
  for (const char* learn : {"ml", "bpo"}) {
    const Gp gp = Gp::fit(flat.data(), Options().set("learn", learn))
                      .update(smooth_sample(60, 2, 2).data(), all);
    EXPECT_GT(mean_log_density(gp.refit(), smooth_sample(200, 2, 3)), 0.5) << learn;
  }
}

}  // namespace
}  // namespace kriga::test
