#include "support/bandit.hpp"

#include <array>
#include <numeric>
#include <set>

namespace kriga::test {
namespace {

using Pulls = std::vector<Index>;

double noisy_hill(Index arm, double z, int /*round*/) { return hill(arm) + 0.1 * z; }

double mean_regret(const Pulls& pulls, int from, int to, double (*mean)(Index) = hill) {
  double sum = 0;
  for (int t = from; t < to; ++t) sum += 1 - mean(pulls[t]);
  return sum / (to - from);
}

Options stated_model(const char* kernel, const char* likelihood) {
  return std::move(playing("kernel", kernel).set("mean", "zero").set("likelihood", likelihood));
}

TEST(Bandit, PrefersManyFairReadingsToOneGoodOne) {
  Bandit bandit({Vector{0, 100}, 1},
                stated_model("se(variance = 1, lengthscale = 1)", "gaussian(noise_variance = 4)"));
  bandit.add(Pulls{0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, Vector{2, 2, 2, 2, 2, 2, 2, 2, 2, 3});
  const Report report = bandit.report();
  EXPECT_THAT(report.list("mean"), near({18.0 / 13, 0.6}, 1e-12));
  EXPECT_NEAR(report.list("high")[1], 0.6 + 1.959964 * std::sqrt(0.8), 1e-6);
  const double z = (18.0 / 13 - 0.6) / std::sqrt(4.0 / 13 + 0.8);
  EXPECT_NEAR(report.list("probability_best")[0], std::erfc(-z / std::sqrt(2)) / 2, 0.03);
  EXPECT_THAT(report.list("pulls"), ElementsAre(9, 1));
  EXPECT_EQ(report.number("best"), 0);
}

// Against a regression on every reward, with a reading at the mean for each that is awaited.
TEST(Bandit, ChoosesTheHighestBoundOfTheExactPosterior) {
  const char* kernel = "se(variance = 1, lengthscale = 0.3)";
  for (const Index d : {1, 2}) {
    const Vector arms = uniform(15, 3);
    Bandit bandit({arms, 1}, stated_model(kernel, "gaussian(noise_variance = 0.09)")
                                 .set("confidence", 2.5)
                                 .set("fence", 1e9));
    Sample seen{{}, d, {}};
    std::vector<std::pair<Index, Vector>> late;
    const Vector z = normal(150, 4);
    for (int t = 0; t < 150; ++t) {
      const Vector context = uniform(d - 1, t);
      Vector x;
      for (const double arm : arms) {
        x.push_back(arm);
        x.insert(x.end(), context.begin(), context.end());
      }
      Gp gp = Gp::fit(seen.data(), fixed(kernel, 0.09));
      for (const auto& [ticket, at] : late)
        gp = gp.condition({{at, d}, gp.predict_latent({at, d}).mean});
      auto [bound, variance] = gp.predict_latent({x, d});
      for (int i = 0; i < 15; ++i) bound[i] += 2.5 * std::sqrt(variance[i]);
      const Choice choice = bandit.choose(context);
      ASSERT_NEAR(bound[choice.arm], std::ranges::max(bound), 1e-9) << t;
      late.emplace_back(choice.ticket,
                        Vector(x.begin() + d * choice.arm, x.begin() + d * (choice.arm + 1)));
      for (; t % 4 == 3 && !late.empty(); late.pop_back()) {
        const auto& [ticket, at] = late.back();
        seen.x.insert(seen.x.end(), at.begin(), at.end());
        bandit.reward(ticket, seen.y.emplace_back(std::sin(3 * at[0]) + 0.3 * z[ticket]));
      }
    }
  }
}

TEST(Bandit, ThompsonPullsEachArmAsOftenAsItIsBest) {
  Bandit bandit = on_a_line(5, playing("tickets", 1));
  bandit.add(Pulls{0, 0, 1, 1, 3, 3, 4}, Vector{0.1, 0.9, 1.3, 0.4, 1.1, 0.6, 0.2});
  Vector shares(5);
  for (int t = 0; t < 4000; ++t) shares[bandit.choose().arm] += 1.0 / 4000;
  EXPECT_THAT(bandit.report().list("probability_best"), near(shares, 0.04));
  EXPECT_LT(std::ranges::max(shares), 0.6);
}

TEST(Bandit, EachPolicyFindsTheTopAndLearnsEverLessOften) {
  for (const auto& [name, value] : {std::pair{"criterion", "thompson"},
                                    {"schedule", "practical"},
                                    {"schedule", "theoretical"}}) {
    Bandit bandit = on_a_line(21, playing(name, value));
    const Pulls pulls = play(bandit, 1000, noisy_hill);
    EXPECT_EQ(pulls[0], 10);
    EXPECT_LT(mean_regret(pulls, 500, 1000), 0.02) << value;
    const Report report = bandit.report();
    EXPECT_NEAR(report.number("noise_variance"), 0.01, 0.002);
    EXPECT_LT(report.list("low")[14], 1.005);
    EXPECT_GT(report.list("high")[14], 0.995);
    play(bandit, 1000, noisy_hill);
    EXPECT_LE(bandit.report().number("lessons"), report.number("lessons") + 12);
  }
}

TEST(Bandit, PlaysAMixture) {
  Bandit bandit = on_a_line(21, playing("bpo.components", 3).set("max_evaluations", 60));
  EXPECT_LT(mean_regret(play(bandit, 40, noisy_hill), 30, 40), 0.15);
}

TEST(Bandit, UnitsDoNotMatter) {
  for (const auto& [unit, origin] : {std::pair{1e-60, 0.0}, {1e60, -1e62}, {1, 1e9}}) {
    Bandit bandit = on_a_line(21);
    const Pulls pulls = play(bandit, 300, [&](Index arm, double z, int t) {
      return origin + unit * noisy_hill(arm, z, t);
    });
    EXPECT_LT(mean_regret(pulls, 100, 300), 0.03) << unit;
    EXPECT_NEAR((bandit.report().list("mean")[14] - origin) / unit, 1, 0.04);
  }
}

TEST(Bandit, WildRewardsDoNoLastingHarm) {
  for (const double wild : {1e9, -1e9, -30.0}) {
    for (const int first : {0, 1, 5, 40}) {
      Bandit bandit = on_a_line(21);
      const Pulls pulls = play(bandit, 400, [&](Index arm, double z, int t) {
        return t % 100 == first ? wild : noisy_hill(arm, z, t);
      });
      EXPECT_LT(mean_regret(pulls, 200, 400), 0.03) << wild << " at " << first;
      EXPECT_NEAR(bandit.report().list("mean")[14], 1, 0.04);
      EXPECT_EQ(bandit.report().number("wild"), 4);
    }
  }
}

TEST(Bandit, RecoversFromOutagesAndManyWildRewards) {
  const Vector chance = uniform(4000, 5, 0, 1);
  for (const auto& [from, length, share] :
       {std::tuple{500, 5, 0.0}, {500, 80, 0}, {20, 40, 0}, {300, 300, 0}, {0, 0, 0.05}}) {
    Bandit bandit = on_a_line(21);
    const Pulls pulls = play(
        bandit, 4000, [&, from = from, length = length, share = share](Index arm, double z, int t) {
          const bool wild = (t >= from && t < from + length) || chance[t] < share;
          return wild ? -1e4 * (1 + chance[t]) : noisy_hill(arm, z, t);
        });
    EXPECT_LT(mean_regret(pulls, 3500, 4000), 0.03) << from << " " << length;
    EXPECT_LT(bandit.report().number("noise_variance"), 0.03) << from << " " << length;
  }
}

// Once the choices settle, the rewards vary a hundredth as much as the arms do.
TEST(Bandit, BadArmsStayOrdinaryAfterTheChoicesSettle) {
  Vector grid;
  for (int k = 0; k < 32; ++k) grid.insert(grid.end(), {1.0 + std::floor(k / 4.0), 1.0 + k % 4});
  const auto loss = [&](Index arm, double load) {
    return 2 * std::pow(grid[2 * arm] - 8 + 4 * load, 2) + 3 * std::pow(grid[2 * arm + 1] - 4, 2);
  };
  for (const unsigned seed : {1, 2, 3, 4}) {
    Bandit bandit({grid, 2}, playing("half_life", 300).set("cells", 128).set("seed", seed));
    const Vector loads = uniform(900, seed, 0, 1);
    double late = 0;
    for (int t = 0; const double z : normal(900, seed)) {
      const Choice choice = bandit.choose(Vector{loads[t]});
      bandit.reward(choice.ticket, 0.2 * z - loss(choice.arm, loads[t]));
      if (t >= 400) late += loss(choice.arm, loads[t]) / 500;
      ++t;
    }
    const Report report = bandit.report(Vector{0.5});
    EXPECT_LT(late, 0.25);  // 1/6 at best
    EXPECT_EQ(report.number("wild"), 0);
    EXPECT_NEAR(report.list("mean")[0], -loss(0, 0.5), 25);
  }
}

TEST(Bandit, AConstantStartIsNotHeldAgainstTheArms) {
  for (const int zeros : {10, 100}) {
    Bandit bandit = Bandit::independent(21);
    const Pulls pulls = play(bandit, 400, [&](Index arm, double z, int t) {
      return t < zeros ? 0 : 1 + noisy_hill(arm, z, t);
    });
    EXPECT_LT(mean_regret(pulls, 300, 400), 0.03) << zeros;
  }
}

TEST(Bandit, NeitherTwinsNorAWildContextHideTheBestArm) {
  Bandit bandit({Vector{0, 0, 1, 1}, 1}, playing("cells", 32));
  const Vector rates = uniform(300, 1, 0, 3);
  for (int t = 0; const double z : normal(300, 2)) {
    const Choice choice = bandit.choose(Vector{t == 20 ? 1e9 : rates[t]});
    bandit.reward(choice.ticket, 0.1 * z - std::abs(static_cast<double>(choice.arm) - rates[t++]));
  }
  for (const double rate : {0, 1, 2, 3})
    EXPECT_EQ(bandit.report(Vector{rate}).number("best"), rate);
}

TEST(Bandit, RareSuccessesAndFarBetterArmsAreNotWild) {
  const Vector chance = uniform(6000, 2, 0, 1);
  for (const double spread : {0, 10}) {
    Bandit bandit = Bandit::independent(3);
    play(bandit, 6000, [&](Index arm, double z, int t) {
      return chance[t] < (arm == 1 ? 0.03 : 0.003) ? std::max(1.0, spread * (5 + z)) : 0;
    });
    const Report report = bandit.report();
    EXPECT_GT(report.list("pulls")[1], 4500);
    EXPECT_NEAR(report.list("mean")[1] / std::max(1.0, 5 * spread), 0.03, 0.006);
    EXPECT_TRUE(spread > 0 || std::ranges::min(report.list("low")) >= 0);
  }
  Bandit bandit = Bandit::independent(50);
  play(bandit, 300, [](Index arm, double z, int) { return (arm == 45 ? 1000 : 0) + z; });
  EXPECT_NEAR(bandit.report().list("mean")[45], 1000, 1);
}

TEST(Bandit, ForgettingFollowsAChange) {
  const auto mirrored = [](Index arm) { return hill(20 - arm); };
  const auto regret = [&](const Options& options) {
    Bandit bandit = on_a_line(21, options);
    const Pulls pulls = play(bandit, 2000, [&](Index arm, double z, int t) {
      return (t < 1000 ? hill(arm) : std::max(mirrored(arm), 0.8 * hill(arm))) + 0.1 * z;
    });
    return mean_regret(pulls, 1600, 2000, mirrored);
  };
  EXPECT_LT(regret(playing("half_life", 60)), 0.1);
  EXPECT_GT(regret(Options("bandit")), 0.3);
}

TEST(Bandit, FollowsAContextInBoundedMemoryWhileRewardsAreLateOrLost) {
  for (const bool features : {true, false}) {
    Options options = playing("cells", 48);
    options.set("tickets", 20);
    Bandit bandit = features ? on_a_line(5, options) : Bandit::independent(5, options);
    const Vector rates = uniform(900, 1, 100, 500);
    const Vector z = normal(900, 2);
    Vector losses;
    std::size_t bytes = 0;
    for (int t = 0; t < 900; ++t) {
      const Choice choice = bandit.choose(Vector{rates[t]});
      losses.push_back(std::abs(static_cast<double>(choice.arm + 1) - rates[t] / 100));
      if (t >= 7 && t % 5 != 0) bandit.reward(t - 7, 0.1 * z[t] - losses[t - 7]);
      if (t == 450) bytes = bandit.save().size();
    }
    EXPECT_LT(std::reduce(losses.begin() + 600, losses.end()) / 300, 0.3);  // 0.25 at best
    EXPECT_LT(bandit.save().size(), bytes + 600);
    const Report report = bandit.report(Vector{400});
    EXPECT_EQ(report.number("best"), 3);
    EXPECT_LE(report.number("pending"), 20);
    EXPECT_LE(report.number("cells"), 48 + 5 + 32);
  }
}

TEST(Bandit, ALongLogIsAWarmStart) {
  const Vector contexts = uniform(5000, 1, 0, 20);
  Vector rewards = normal(5000, 2);
  Pulls arms;
  for (int i = 0; i < 5000; ++i)
    rewards[i] -= std::pow(static_cast<double>(arms.emplace_back(i % 21)) - contexts[i], 2) / 4;
  Bandit bandit = on_a_line(21, playing("cells", 64));
  bandit.add(arms, rewards, {contexts, 1});
  for (const double context : {3, 16}) {
    EXPECT_NEAR(bandit.choose(Vector{context}).arm, context, 1);
    const Report report = bandit.report(Vector{context});
    int covered = 0;
    for (int arm = 0; arm < 21; ++arm) {
      const double truth = -std::pow(arm - context, 2) / 4;
      covered += report.list("low")[arm] < truth && truth < report.list("high")[arm] ? 1 : 0;
    }
    EXPECT_GE(covered, 18);
  }
}

TEST(Bandit, ServesManyArms) {
  const Vector x = uniform(1500, 1, 0, 20);
  Bandit bandit({x, 1}, playing("cells", 32));
  const Pulls pulls =
      play(bandit, 120, [&](Index arm, double z, int) { return 0.1 * z - std::abs(x[arm] - 14); });
  EXPECT_NEAR(x[pulls.back()], 14, 0.5);
}

TEST(Bandit, WaitingChoicesSpreadOutWithinTheMask) {
  std::vector<std::uint8_t> odd(21);
  for (int i = 1; i < 21; i += 2) odd[i] = 7;
  std::array bandits{on_a_line(21, playing("schedule", "practical")), Bandit::independent(21)};
  for (Bandit& bandit : bandits) {
    std::set<Index> chosen;
    for (int t = 0; t < 5; ++t) chosen.insert(bandit.choose({}, odd).arm);
    EXPECT_EQ(chosen.size(), 5);
    for (const Index arm : chosen) EXPECT_EQ(arm % 2, 1);
  }
}

TEST(Bandit, ARefusalNamesItsCauseAndChangesNothing) {
  Bandit bandit = on_a_line(3, playing("tickets", 2).set("likelihood", "logit"));
  const Vector context{1};
  for (int t = 0; t < 3; ++t) bandit.choose(context);
  bandit.reward(2, 1);
  const auto before = bandit.save();
  const auto refuses = [&](const char* cause, const std::function<void()>& call) {
    EXPECT_THAT(message_of(call), HasSubstr(cause));
    EXPECT_TRUE(bandit.save() == before) << cause;
  };
  refuses("ticket 3 is unknown", [&] { bandit.reward(3, 1); });
  refuses("ticket -1 is unknown", [&] { bandit.reward(-1, 1); });
  refuses("ticket 2 has already had its reward", [&] { bandit.reward(2, 1); });
  refuses("has expired", [&] { bandit.reward(0, 1); });
  refuses("reward is nan", [&] { bandit.reward(1, std::nan("")); });
  refuses("must be 0 or 1", [&] { bandit.reward(1, 0.5); });
  refuses("all zeros", [&] { bandit.choose(context, std::vector<std::uint8_t>(3)); });
  refuses("context_size is 0, but", [&] { bandit.choose(); });
  refuses("column 0 is NaN", [&] { bandit.choose(Vector{std::nan("")}); });
  refuses("arms[1] is 3", [&] { bandit.add(Pulls{0, 3}, Vector{1, 1}, {Vector{1, 2}, 1}); });
  refuses("rewards[1] is inf",
          [&] { bandit.add(Pulls{0, 0}, Vector{1, HUGE_VAL}, {Vector{1, 2}, 1}); });
  refuses("from 1 to 100000 arms", [] { Bandit::independent(0); });
  refuses("for criterion = confidence_bound",
          [] { on_a_line(3, playing("criterion", "thompson").set("confidence", 1)); });
  refuses("column", [] { on_a_line(3, playing("kernel", "se[0, 1]")).choose(); });
}

}  // namespace
}  // namespace kriga::test
