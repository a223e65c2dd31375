#include "support/study.hpp"

namespace kriga::test {
namespace {

TEST(Domain, EverySuggestionIsValidAndNew) {
  Space space = unit_box(3);
  space.add_constraint({1, 1, 1}, 1, 1)
      .add_stepped("step", -0.3, 0.75, 0.1)
      .add_integer("count", 1, 40);
  space.add_log("dose", 1e-3, 10).add_categorical("kind", 3).add_real("held", 2, 2);
  space.add_constraint({10, 0, 0, 0, 1, 2, 0, 0}, -unbounded, 25);
  const auto f = [](const Vector& x) {
    return -3 * x[0] - x[3] - x[4] / 10 + std::pow(std::log(x[5]), 2) + x[6];
  };
  for (const char* goal : {"minimize", "explore"}) {
    Study study(space, with("goal", goal));
    const std::vector<Vector> tried = run(study, 15, f, 3);
    EXPECT_TRUE(distinct(tried));
    for (const Vector& x : tried) {
      EXPECT_GE(std::min({x[0], x[1], x[2]}), 0);
      EXPECT_NEAR(x[0] + x[1] + x[2], 1, 1e-12);
      EXPECT_THAT(x[3], ::testing::AnyOf(-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7));
      EXPECT_TRUE(x[4] >= 1 && x[4] == std::round(x[4]) && x[5] >= 1e-3 && x[5] <= 10 && x[7] == 2);
      EXPECT_THAT(x[6], ::testing::AnyOf(0, 1, 2));
      EXPECT_LE(10 * x[0] + x[4] + 2 * x[5], 25 + 1e-10);
    }
    if (goal[0] == 'm') {  // the least is −5, at x₀ = 1, count = 13 and dose = 1
      EXPECT_LT(study.report().number("best.value"), -4.7);
    }
  }
}

TEST(Domain, AnEquationOnManyIntegersIsMet) {
  Space space;
  for (const char* name : {"a", "b", "c", "d"}) space.add_integer(name, 0, 100);
  Study study(space.add_constraint({1, 2, 1, 1}, 100, 100));
  const auto f = [](const Vector& x) { return std::hypot(x[0] - 30, x[1] - 20, x[2] - 25); };
  for (const Vector& x : run(study, 50, f)) EXPECT_EQ(x[0] + 2 * x[1] + x[2] + x[3], 100);
  EXPECT_LT(study.report().number("best.value"), 2);
}

TEST(Domain, AwkwardConstraintsAreMet) {
  const auto f = [](const Vector& x) { return std::pow(x[0] - 0.3, 2); };
  Study blend(
      unit_box(3).add_constraint({1, 1, 1}, 1, 1).add_constraint({1, 1.01, 1.02}, 1.01, 1.01));
  for (const Vector& x : run(blend, 12, f)) EXPECT_NEAR(x[0], x[2], 1e-9);
  EXPECT_LT(blend.report().number("best.value"), 1e-5);

  Space wide;
  wide.add_real("x", 0, 1000).add_real("y", 0, 1).add_constraint({1, 1}, -unbounded, 1.5);
  EXPECT_EQ(Study(wide.add_constraint({1, -1}, 0.5, unbounded)).ask(20).size(), 20);

  Space offset;
  offset.add_stepped("x", 5000, 5001, 0.1).add_stepped("y", 5000, 5001, 0.1);
  EXPECT_EQ(Study(offset.add_constraint({1, 1}, 10000.3, 10000.3)).ask(4).size(), 4);

  for (const int most : {99, 999}) {
    Space corner;
    corner.add_integer("x", 0, most).add_integer("y", 0, most).add_constraint({1, 1}, 0, 10);
    Study study(corner, with("goal", "explore"));
    EXPECT_TRUE(distinct(run(study, 12, f, 4)));
  }
}

TEST(Domain, ALogScaleSurvivesAConstraint) {
  Study study(unit_box(1).add_log("dose", 1e-8, 1).add_constraint({1, 1}, 0, 1.2));
  run(study, 25, [](const Vector& x) { return std::pow(std::log10(x[1]) + 6, 2) - x[0]; });
  EXPECT_NEAR(std::log10(study.report().list("best.x")[1]), -6, 0.05);
}

TEST(Domain, PointsThatRoundAlikeAreNotRepeated) {
  Study study(Space().add_real("x", 1e10, 1e10 + 1));
  EXPECT_TRUE(
      distinct(run(study, 40, [](const Vector& x) { return std::pow(x[0] - 1e10 - 0.3, 2); })));
}

TEST(Domain, ASmallSpaceIsUsedUpAndThenSaysSo) {
  Space grid;
  grid.add_integer("n", 1, 4).add_categorical("kind", 3);
  Space pool;
  Vector rows = uniform(24, 1);
  rows.insert(rows.end(), {rows[0], rows[1]});
  pool.set_pool({rows, 2});
  for (const Space* space : {&grid, &pool}) {
    for (const char* goal : {"minimize", "explore"}) {
      Study study(*space, with("goal", goal));
      std::vector<Vector> tried = run(study, 10, [](const Vector& x) { return x[0] - x[1]; });
      const auto before = study.save();
      EXPECT_THAT(message_of([&] { study.ask(3); }), HasSubstr("2 new points are left"));
      EXPECT_TRUE(study.save() == before);
      for (const Trial& trial : study.ask(2)) tried.push_back(trial.x);
      EXPECT_TRUE(distinct(tried));
      EXPECT_EQ(kriga_study_ask(const_cast<kriga_study*>(study.handle()), 1, 2, nullptr, nullptr,
                                nullptr, nullptr, nullptr),
                KRIGA_EXHAUSTED);
      study.withdraw(11);
      EXPECT_EQ(study.ask().x, tried[11]);
    }
  }
}

TEST(Domain, ABoundIsReachedExactlyAndOnce) {
  Study study(Space().add_log("rate", 0.001, 0.1), with("goal", "maximize"));
  const std::vector<Vector> tried = run(study, 30, [](const Vector& x) { return x[0]; });
  EXPECT_TRUE(distinct(tried));
  EXPECT_EQ(std::ranges::max(tried)[0], 0.1);
  EXPECT_GE(std::ranges::min(tried)[0], 0.001);
  study.tell(study.add({0.1}), 0.1);
  EXPECT_THAT(study.report().list("recommendation.x"), ElementsAre(0.1));
}

TEST(Domain, FaultySpacesAreRefusedByName) {
  const std::vector<std::pair<std::function<void()>, const char*>> cases{
      {[] { Space().add_real("heat", 2, 1); }, "'heat' runs from 2 to 1"},
      {[] { Space().add_real("heat", 0, unbounded); }, "finite"},
      {[] { Space().add_real("heat", std::nan(""), 1); }, "'heat'"},
      {[] { Space().add_log("dose", 0, 1); }, "positive"},
      {[] { Space().add_stepped("t", 0, 1, 0); }, "step"},
      {[] { Space().add_categorical("kind", 0); }, "category"},
      {[] { Space().add_integer("n", INT64_MIN, INT64_MAX); }, "1e12"},
      {[] { unit_box(1).add_measured(" X0", 0, 1); }, "taken"},
      {[] { unit_box(2).add_constraint({1}, 0, 1); }, "2 parameters"},
      {[] { Space().add_categorical("kind", 3).add_constraint({1}, 0, 1); }, "categorical"},
      {[] { Study{Space()}; }, "no parameters"},
      {[] { Study{unit_box(2).add_constraint({1, 1}, 3, 4)}; }, "no solution"},
      {[] { Study{unit_box(2).add_constraint({1, 1}, 1, 1).add_constraint({1, 1}, 0, 0.9)}; },
       "no solution"},
      {[] { Study{Space().add_integer("n", 0, 9).add_constraint({2}, 3, 3)}; }, "no solution"},
      {[] { Study{unit_box(1).set_pool({Vector{2, 3}, 1})}; }, "no point of the pool"},
      {[] { Study(unit_box(1), with("kernel", "se[3]")); }, "column"},
      {[] { Study(unit_box(1), with("criterion", "entropy")); }, "goal = minimize"},
      {[] { Study(unit_box(1), with("goal", "explore").set("criterion", "straddle")); },
       "threshold"},
      {[] { Study(unit_box(1), with("goal", "explore").set("criterion", "disagreement")); },
       "learn = bpo"},
  };
  for (const auto& [call, message] : cases) EXPECT_THAT(message_of(call), HasSubstr(message));
}

}  // namespace
}  // namespace kriga::test
