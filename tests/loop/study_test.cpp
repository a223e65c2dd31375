#include "support/study.hpp"

#include "support/design.hpp"

namespace kriga::test {
namespace {

TEST(Study, EachCriterionAndLearnerFindsTheLeast) {
  for (const char* learn : {"ml", "bpo"}) {
    for (const char* criterion : {"auto", "expected_improvement", "probability_of_improvement",
                                  "confidence_bound", "thompson", "max_value_entropy"}) {
      Options options = with("criterion", criterion);
      if (learn[0] == 'b')
        options.set("bpo.components", 3).set("bpo.resolution", 20).set("max_evaluations", 200);
      Study study(unit_box(2), options.set("learn", learn));
      EXPECT_TRUE(distinct(run(study, 12, valley, 2)));
      EXPECT_LT(valley(study.report().list("recommendation.x")), 0.005)
          << criterion << " " << learn;
      EXPECT_EQ(study.model().report().text("learn"), learn);
    }
  }
}

TEST(Study, NeitherTheSignNorTheUnitOfTheObjectiveMatters) {
  Study plain(unit_box(2));
  Study mirrored(unit_box(2), with("goal", "maximize"));
  Study scaled(unit_box(2));
  const std::vector<Vector> tried = run(plain, 25, valley);
  EXPECT_EQ(run(mirrored, 25, [](const Vector& x) { return -valley(x); }), tried);
  EXPECT_THAT(run(scaled, 8, [](const Vector& x) { return 1000 * valley(x) + 5; }).back(),
              near(tried[7], 1e-6));
  for (const double unit : {0.0, 1e-200, 1e90}) {
    Study odd(unit_box(2));
    EXPECT_TRUE(distinct(run(odd, 15, [&](const Vector& x) { return unit * valley(x); })));
  }
}

TEST(Study, PendingTrialsAreApartAndLeaveNoTrace) {
  Study study(unit_box(2));
  run(study, 6, valley);
  const std::vector<Trial> plate = study.ask(4);
  Vector x;
  for (const Trial& trial : plate) x.insert(x.end(), trial.x.begin(), trial.x.end());
  EXPECT_GT(nearest(x, 2), 0.03);
  for (const int i : {3, 2, 0}) study.tell(plate[i].number, valley(plate[i].x));
  study.withdraw(plate[1].number);
  EXPECT_EQ(study.model().size(), 9);
  EXPECT_THAT(study.history().list("states"), ElementsAre(1, 1, 1, 1, 1, 1, 1, 3, 1, 1));
  EXPECT_TRUE(std::isnan(study.history().list("values")[7]));
}

TEST(Study, PlatesStaySpreadOnceLittleIsLeftToGain) {
  for (const double edge : {0.0, 0.8}) {
    Study study(unit_box(2));
    const auto f = [&](const Vector& x) {
      return x[0] + x[1] < edge ? std::nan("") : std::pow(x[0] - 0.3, 2) + std::pow(x[1] - 0.3, 2);
    };
    run(study, 5, f, 8);
    const std::vector<Vector> plate = run(study, 1, f, 8);
    EXPECT_GT(std::ranges::max(plate)[0] - std::ranges::min(plate)[0], 0.05);
    EXPECT_LT(study.report().number("failed"), 24);
    EXPECT_LT(study.report().number("best.value"), edge > 0 ? 0.023 : 1e-6);
  }
}

TEST(Study, ACorrectedResultLeavesNoMark) {
  Study study(unit_box(2));
  run(study, 64, valley);
  const Trial trial = study.ask();
  study.tell(trial.number, -1e12);
  study.withdraw(study.ask().number);
  study.withdraw(trial.number);
  study.tell(trial.number, valley(trial.x));
  EXPECT_NEAR(study.report().number("recommendation.high"), 0, 1e-3);
  EXPECT_LT(study.report().number("expected_gain"), 1e-3);
}

TEST(Study, AWildMeasuredOutcomeDoesNotHideTheLimit) {
  int reached = 0;
  for (int seed = 0; seed < 6; ++seed) {
    Study study(unit_box(2).add_measured("load", -unbounded, 0.5), with("seed", seed));
    for (int round = 0; round < 40; ++round) {
      const auto [number, x] = study.ask();
      study.tell_all(number, {{-x[0] - 2 * x[1], x[0] > 0.8 ? 1000 : x[0] * x[0] + x[1] * x[1]}});
    }
    reached += study.report().number("recommendation.value") < -1.57 ? 1 : 0;
  }
  EXPECT_GE(reached, 5);
}

TEST(Study, SettingsThatWereWeighedOutCount) {
  Study study(unit_box(2).add_constraint({1, 1}, 1, 1));
  study.tell_all(study.ask().number, {.values = {1}, .x = {0.502, 0.499}});
  study.tell(study.add({0.5, 0.6}), 0);
  EXPECT_EQ(study.report().number("best.trial"), 0);
}

TEST(Study, FailuresSteerTheSearchAway) {
  int far_beyond = 0;
  for (int seed = 0; seed < 8; ++seed) {
    Study study(unit_box(1), with("seed", seed));
    int doomed = seed % 2 == 0 ? 0 : 5;
    const auto f = [&](const Vector& x) {
      far_beyond += x[0] > 0.65 ? 1 : 0;
      return doomed-- > 0 || x[0] > 0.6 ? std::nan("") : std::pow(x[0] - 0.7, 2);
    };
    EXPECT_TRUE(distinct(run(study, 40, f)));
    EXPECT_THAT(study.report().list("best.x")[0], AllOf(::testing::Gt(0.59), ::testing::Le(0.6)));
  }
  EXPECT_LT(far_beyond, 0.35 * 8 * 40);  // as many as random trials would put there
}

TEST(Study, AMeasuredConstraintIsSoughtAndThenObeyed) {
  Study study(unit_box(2).add_measured("impurity", -unbounded, 0), with("goal", "maximize"));
  const auto impurity = [](const Vector& x) { return std::hypot(x[0] - 0.2, x[1] - 0.25) - 0.1; };
  study.tell_all(study.add({0.9, 0.9}), {{10, impurity({0.9, 0.9})}});
  study.tell_all(study.add({0.9, 0.1}), {{2, impurity({0.9, 0.1})}});
  EXPECT_EQ(study.report().number("feasible"), 0);
  EXPECT_EQ(study.report().number("recommendation.trial"), -1);
  study.tell_all(study.add({0.2, 0.25}), {{2, -0.1}});
  EXPECT_EQ(study.report().number("best.trial"), 2);
  EXPECT_EQ(study.report().number("recommendation.trial"), 2);

  for (const int trial : {0, 1, 2}) study.withdraw(trial);
  for (int round = 0; round < 30; ++round) {
    const Trial trial = study.ask();
    study.tell_all(trial.number, {{trial.x[0], impurity(trial.x)}});
  }
  EXPECT_THAT(study.report().number("best.value"), AllOf(::testing::Gt(0.298), ::testing::Le(0.3)));
  EXPECT_GE(study.report().number("recommendation.feasibility"), 0.5);
  EXPECT_NEAR(study.predict({Vector{0.25, 0.25}, 2}, 0.5, 1)[0], -0.05, 0.02);
}

TEST(Study, TheRecommendationIsTheModelsAndTheBestReadingIsApart) {
  Options options = with("goal", "maximize");
  options.set("kernel", "se(variance = 1, lengthscale = 0.01)").set("mean", "zero");
  for (const bool error_bars : {true, false}) {
    if (!error_bars) options.set("likelihood", "gaussian(noise_variance = 4)");
    Study study(Space().add_integer("arm", 0, 1), options);
    for (int i = 0; i < 10; ++i)
      study.tell_all(study.add({i < 9 ? 0.0 : 1}),
                     {{i < 9 ? 2.0 : 3}, Vector(error_bars ? 1 : 0, 4)});
    const Report report = study.report();
    EXPECT_THAT(study.predict({Vector{0, 1}, 1}), near({18.0 / 13, 0.6}, 1e-12));
    EXPECT_THAT(report.list("recommendation.x"), ElementsAre(0));
    EXPECT_NEAR(report.number("recommendation.high"), 18.0 / 13 + 1.959964 * std::sqrt(4.0 / 13),
                1e-6);
    EXPECT_EQ(report.number("best.value"), 3);
    EXPECT_EQ(report.number("expected_gain"), 0);
  }
}

TEST(Study, UnderNoiseTheIntervalHoldsAndTheGainFalls) {
  int covered = 0;
  double regret = 0;
  Vector gains(2);
  for (unsigned seed = 0; seed < 20; ++seed) {
    Study study(unit_box(2), with("seed", seed));
    Vector noise = normal(50, seed);
    const auto f = [&, i = 0](const Vector& x) mutable { return valley(x) + 0.05 * noise[i++]; };
    const Objective shared = f;
    run(study, 10, shared);
    gains[0] += study.report().number("expected_gain");
    run(study, 40, shared);
    const Report report = study.report();
    gains[1] += report.number("expected_gain");
    const double truth = valley(report.list("recommendation.x"));
    regret += truth / 20;
    covered +=
        truth > report.number("recommendation.low") && truth < report.number("recommendation.high")
            ? 1
            : 0;
  }
  EXPECT_GE(covered, 15);
  EXPECT_LT(regret, 0.015);
  EXPECT_LT(gains[1], gains[0] / 10);
}

TEST(Study, OldDataTeachButAreNotRecommendedFromOutside) {
  Study study(unit_box(1));
  for (const double x : {-3.0, -1.0, 0.1, 2.0, 3.0, 4.0})
    study.tell_all(study.add({x}), {{std::pow(x - 2, 2)}, {x > 2 ? 0.01 : 0}});
  EXPECT_THAT(study.report().list("best.x"), ElementsAre(0.1));
  const Trial trial = study.ask();
  EXPECT_THAT(trial.x, near({1}, 0.01));
  study.tell_all(trial.number, {.values = {100}, .x = {0.9}});
  EXPECT_EQ(study.report().number("best.trial"), 2);
  study.withdraw(trial.number);
  study.tell(trial.number, 1.21);
  EXPECT_THAT(study.report().list("recommendation.x"), ElementsAre(0.9));
  EXPECT_NEAR(study.predict({Vector{0.9}, 1})[0], 1.21, 0.05);
  EXPECT_EQ(Gp::load(study.model().save()).refit().size(), 7);
}

TEST(Study, ExploringLearnsTheFunctionOrItsBoundary) {
  const Vector x = sobol(256, 2);
  const auto error = [&](int initial) {
    Study study(unit_box(2), with("goal", "explore").set("initial", initial));
    run(study, 8, valley, 4);
    double square = 0;
    for (Index i = 0; const double f : study.predict({x, 2}))
      square += std::pow(f - valley(rows_of(x, {i++})), 2);
    return square;
  };
  EXPECT_LT(error(5), error(32) / 2);

  Study level(unit_box(2),
              with("goal", "explore").set("criterion", "straddle").set("threshold", 0.5));
  EXPECT_NEAR(valley(run(level, 30, valley).back()), 0.5, 0.03);
  Study labels(unit_box(2), with("goal", "explore").set("likelihood", "probit"));
  run(labels, 12, [](const Vector& at) { return at[0] > 0.3 ? 1 : 0; }, 3);
  EXPECT_THAT(labels.predict({Vector{0.26, 0.2, 0.26, 0.8}, 2}), ::testing::Each(::testing::Lt(0)));
  EXPECT_THAT(labels.predict({Vector{0.34, 0.2, 0.34, 0.8}, 2}), ::testing::Each(::testing::Gt(0)));
  EXPECT_THAT(message_of([&] { labels.tell(labels.add({0, 0}), 2); }), HasSubstr("label"));
}

TEST(Study, ARefusedCallChangesNothing) {
  Study study(unit_box(1).add_log("dose", 1, 9).add_categorical("kind", 2));
  run(study, 6, valley);
  study.ask();
  const auto before = study.save();
  const std::vector<std::pair<std::function<void()>, const char*>> cases{
      {[&] { study.tell(7, 1); }, "trial 7 is unknown"},
      {[&] { study.fail(-1); }, "unknown"},
      {[&] { study.tell(2, 1); }, "already has a result"},
      {[&] { study.tell(6, std::nan("")); }, "NaN"},
      {[&] { study.tell_all(6, {{1, 2}}); }, "needs 1"},
      {[&] { study.tell_all(6, {{1}, {-1}}); }, "noise_variance[0]"},
      {[&] { study.tell_all(6, {{1}, {}, {0, 0, 0}}); }, "'dose' is 0"},
      {[&] { study.add({0, 1, 0.5}); }, "'kind' is 0.5"},
      {[&] { study.add({0}); }, "d is 1"},
      {[&] { study.ask(-1); }, "count is -1"},
      {[&] { (void)study.model(1); }, "outcome is 1"},
      {[&] { study.ask(2, [&](const Report&) { return study.ask(0).empty(); }); }, "callback"},
  };
  for (const auto& [call, message] : cases) {
    EXPECT_THAT(message_of(call), HasSubstr(message));
    EXPECT_TRUE(study.save() == before) << message;
  }
  EXPECT_EQ(
      study.ask(5, [](const Report& so_far) { return so_far.number("suggestions") < 2; }).size(),
      2);
  EXPECT_EQ(study.report().number("pending"), 3);
}

TEST(Study, OneCallMinimises) {
  const auto f = [](std::span<const double> x) {
    return x[0] < 0.1 ? unbounded : valley({x[0], x[1]});
  };
  const Optimum found = minimize(f, {0, 0}, {1, 1}, 30);
  EXPECT_THAT(found.x, near({0.8, 0.3}, 3e-3));
  EXPECT_NEAR(found.value, 0, 1e-4);
  EXPECT_TRUE(std::isnan(minimize(f, {0, 0}, {0.05, 1}, 8).x[0]));
  EXPECT_THROW(minimize([](auto) -> double { throw std::range_error("no"); }, {0}, {1}, 3),
               std::range_error);
}

}  // namespace
}  // namespace kriga::test
