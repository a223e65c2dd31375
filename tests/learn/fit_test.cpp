#include <numeric>

#include "support/support.hpp"

namespace kriga::test {
namespace {

std::string learner(const Sample& sample, const Options& options = {}) {
  return Gp::fit(sample.data(), options, [](const Report&) { return false; })
      .report()
      .text("learn");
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

}  // namespace
}  // namespace kriga::test
