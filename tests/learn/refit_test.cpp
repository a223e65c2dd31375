#include "support/support.hpp"

namespace kriga::test {
namespace {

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
