#include "support/design.hpp"

namespace kriga::test {
namespace {

TEST(Greedy, LazyAndPlainPickTheSameOnAnyThreads) {
  Vector grid;
  for (int i = 0; i < 900; ++i)
    grid.insert(grid.end(), {(i % 30) / 10.0, std::floor(i / 30.0) / 10});
  for (const Field& field :
       {Field{{{}, 2, {}}, grid}, Field{smooth_sample(9, 2, 1), uniform(1600, 2, -2, 2)}}) {
    const auto on = [&](int threads) {
      return Gp::load(field.gp().save(), Options().set("threads", threads));
    };
    for (const std::string criterion :
         {"entropy", "mutual_information", "straddle", "integrated_variance"}) {
      Options options = by(criterion);
      if (criterion == "straddle") options.set("threshold", 0.5);
      const Selection lazy = on(3).select(field.points(), 80, options);
      EXPECT_EQ(on(1).select(field.points(), 80, options).gains, lazy.gains);
      const Selection plain = on(3).select(field.points(), 80, options.set("lazy", 0));
      EXPECT_EQ(lazy.indices, plain.indices) << criterion;
      EXPECT_EQ(plain.report.number("evaluations"), 80 * field.size());
      EXPECT_EQ(lazy.report.number("evaluations") < 40.0 * field.size(),
                criterion != "integrated_variance");
    }
  }
}

double best_value(const Field& field, std::size_t count, const Vector& costs, double budget) {
  double best = 0;
  for (unsigned members = 0; members >> field.size() == 0; ++members) {
    Indices set = first(field.size());
    std::erase_if(set, [&](Index i) { return (members >> i) % 2 == 0; });
    double cost = 0;
    for (const Index i : set) cost += costs[i];
    if (set.size() <= count && cost <= budget) best = std::max(best, field.entropy(set));
  }
  return best;
}

TEST(Greedy, TheGuaranteeAndTheBoundHoldAgainstExhaustiveSearch) {
  const double share = 1 - std::exp(-1);
  int beaten = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Field field{smooth_sample(seed % 3, 2, seed), uniform(20, seed + 50, -0.6, 0.6)};
    const Report plain = field.gp().select(field.points(), 4, by("entropy")).report;
    const double best = best_value(field, 4, Vector(10), 0);
    EXPECT_GE(plain.number("bound"), best - 1e-12);
    EXPECT_GE(plain.number("value"), share * plain.number("bound"));
    beaten += best > plain.number("value") + 1e-9 ? 1 : 0;

    const Vector costs = uniform(10, seed, 0.1, 3);
    const Report thrifty =
        field.gp()
            .select(field.points(), 10, by("entropy").set("costs", costs).set("budget", 4))
            .report;
    const double within = best_value(field, 10, costs, 4);
    EXPECT_LE(thrifty.number("cost"), 4);
    EXPECT_EQ(thrifty.text("ending"), "budget");
    EXPECT_GE(thrifty.number("bound"), within - 1e-12);
    EXPECT_GE(thrifty.number("value"), share / 2 * within);

    const Report priced =
        field.gp().select(field.points(), 3, by("entropy").set("costs", costs)).report;
    EXPECT_GE(priced.number("bound"), best_value(field, 3, costs, priced.number("cost")) - 1e-12);
  }
  EXPECT_GT(beaten, 3);
}

TEST(Greedy, ATrifleDoesNotBlockTheOneGoodPick) {
  const Field field{{{0, 0, 0, 0, 0, 0}, 2, {1, 1, 1}}, {0, 0, 5, 5}};
  Options options = by("entropy");
  options.set("costs", Vector{0.001, 1});
  EXPECT_THAT(field.gp().select(field.points(), 2, options).indices, ElementsAre(0, 1));
  EXPECT_THAT(field.gp().select(field.points(), 2, options.set("budget", 1)).indices,
              ElementsAre(1));
  options.set("costs", Vector{0.1, 0.2}).set("budget", 0.3);
  EXPECT_EQ(field.gp().select(field.points(), 2, options).report.text("ending"), "count");
}

TEST(Greedy, ItEndsAtTheLeastGainOrWhenAsked) {
  const Field field{{{}, 2, {}}, uniform(200, 1)};
  const Selection all = field.gp().select(field.points(), 30, by("entropy"));
  const double between = (all.gains[19] + all.gains[20]) / 2;
  const Selection some =
      field.gp().select(field.points(), 100, by("entropy").set("min_gain", between));
  EXPECT_EQ(some.indices, Indices(all.indices.begin(), all.indices.begin() + 20));
  EXPECT_EQ(some.report.text("ending"), "min_gain");

  const Selection stopped =
      field.gp().select(field.points(), 30, by("entropy"),
                        [](const Report& so_far) { return so_far.number("picks") < 7; });
  EXPECT_EQ(stopped.gains, Vector(all.gains.begin(), all.gains.begin() + 7));
  EXPECT_EQ(stopped.report.text("ending"), "stopped");
  EXPECT_THROW((void)field.gp().select(field.points(), 30, by("entropy"),
                                       [](const Report&) -> bool { throw std::range_error("no"); }),
               std::range_error);
}

}  // namespace
}  // namespace kriga::test
