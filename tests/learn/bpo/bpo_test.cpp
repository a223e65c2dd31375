#include <numeric>
#include <thread>

#include "support/paper.hpp"

namespace kriga::test {
namespace {

// Figures 2 to 5 of the paper, solved independently on a 1500 × 1500 grid. The paper sums the loss
// where kriga averages it, so its weights are divided by 7.
struct Figure {
  double entropy;
  double sparsity;
  double moment;
  const char* validation;
  // ξ, the objective, the support, both means of θ, and latent means and variances at 1, 3.3 and 8.
  Vector answer;

  [[nodiscard]] Options options() const {
    Options made = paper_options(entropy / 7, sparsity / 7);
    made.set("bpo.validation", validation)
        .set("bpo.first_moment", impl::cat("se.precision = ", moment / 7));
    return made;
  }

  void expect_solved_by(const Gp& gp, double slack) const {
    const Report report = gp.report();
    Vector found;
    for (const char* name : {"bpo.xi", "bpo.objective", "bpo.support", "se.precision[0].mean",
                             "gaussian.noise_variance.mean"}) {
      found.push_back(report.number(name));
    }
    const Moments at = gp.predict_latent({Vector{1, 3.3, 8}, 1});
    found.insert(found.end(), at.mean.begin(), at.mean.end());
    found.insert(found.end(), at.variance.begin(), at.variance.end());
    for (std::size_t i = 0; i < found.size(); ++i) {
      EXPECT_NEAR(found[i], answer[i], slack * std::max(0.005, 0.01 * std::abs(answer[i])))
          << "entry " << i << " of the figure with ξ = " << answer[0];
    }
    EXPECT_NEAR(report.number("bpo.mass"), 1, 1e-9);
  }
};

// NOLINTBEGIN(modernize-use-std-numbers): a chance likeness
const std::vector<Figure> figures{
    {1,
     0,
     0,
     "in_sample",
     {-0.1302, -0.0127, 6.0, 3.0234, 0.20698, 1.0473, -0.4357, 0.0585, 0.2962, 1.0945, 0.9692}},
    {1,
     2,
     0,
     "in_sample",
     {-0.3045, 0.2765, 0.402, 3.123, 0.03191, 1.1496, -0.5765, 0.0366, 0.1965, 1.2608, 0.9608}},
    {1,
     2,
     1,
     "in_sample",
     {-0.506, 0.441, 0.2724, 0.5872, 0.08499, 1.0955, -1.4361, 0.3367, 0.0737, 0.4118, 0.7588}},
    {5,
     3,
     0,
     "leave_one_out",
     {-1.2842, 1.1138, 1.2693, 1.027, 0.24645, 1.053, -0.9066, 0.1934, 0.1621, 0.7102, 0.869}},
};
// NOLINTEND(modernize-use-std-numbers)

Vector summary(const Gp& gp) {
  const Report report = gp.report();
  return {report.number("bpo.xi"), report.number("bpo.objective"),
          report.list("theta_mean").back()};
}

TEST(Bpo, ThePapersLikelihoodHasTwoMaxima) {
  const auto from = [](const Vector& start) {
    Options options = paper_options();
    options.set("learn", "ml")
        .set("ml.start", start)
        .set("ml.starts", 1)
        .set("ml.tolerance", 1e-10);
    const Report report = Gp::fit(seven_points.data(), options).report();
    return Vector{report.list("theta")[1], report.list("theta")[2], report.number("log_evidence")};
  };
  EXPECT_THAT(from({1, 1, 0.05}), near({0.6462, 0.02627, -7.464397}, 1e-4));
  EXPECT_THAT(from({1, 5, 1e-5}), near({4.4393, 1e-14, -7.743013}, 1e-3));
}

TEST(Bpo, EachSolverReproducesThePapersFigures) {
  for (const Figure& figure : figures) {
    for (const char* solver : {"bracketing", "probabilistic_bisection", "stochastic_gradient"}) {
      const Gp gp = Gp::fit(seven_points.data(), figure.options().set("bpo.solver", solver));
      figure.expect_solved_by(gp, 1);
      EXPECT_NEAR(gp.report().number("bpo.gap"), 0, solver[0] == 'b' ? 1e-12 : 1e-5) << solver;
      EXPECT_EQ(gp.report().text("bpo.placement"), "grid");
    }
  }
}

// Monte Carlo error is wider than a grid's.
TEST(Bpo, TheSamplerReproducesThePapersFigures) {
  for (const Figure& figure : figures) {
    Options options = figure.options();
    options.set("bpo.placement", "sampler").set("bpo.resolution", 10'000);
    figure.expect_solved_by(Gp::fit(seven_points.data(), options), 4);
  }
}

// With no noise every θ fits the readings exactly, so the risk is flat. The solution is uniform on
// a volume of λ_H/λ₀.
TEST(Bpo, APlateauHasMassOne) {
  for (const char* placement : {"grid", "sampler"}) {
    Options options = paper_options(0.1, 0.4);
    options.set("likelihood", "gaussian(noise_variance = 0)").set("bpo.placement", placement);
    options.set("kernel", "se(variance = 1, precision in [2, 6] uniform)");
    const Report report = Gp::fit(seven_points.data(), options).report();
    EXPECT_NEAR(report.number("bpo.mass"), 1, 1e-12);
    EXPECT_NEAR(report.number("bpo.support"), 0.25, 1e-9);
    EXPECT_NEAR(report.number("bpo.objective"), 0.1 * std::log(4) + 0.1, 1e-9);
    EXPECT_NEAR(report.number("se.precision[0].mean"), 4, 0.3);
  }
}

TEST(Bpo, TheReportedNodesSolveTheProblem) {
  Options options = paper_options(0.2);
  options.set("bpo.first_moment", "se.precision = 9, se.precision[0] = 0.05")
      .set("bpo.resolution", 100);
  options.set("bpo.second_moment", " Gaussian.Noise_Variance = 0.7");
  const Gp gp = Gp::fit(seven_points.data(), options);
  const Report report = gp.report();
  const Vector nodes = report.list("bpo.nodes");
  const Vector volumes = report.list("bpo.volumes");
  const Vector risks = report.list("bpo.risks");
  Vector densities;
  Vector weights;
  double squares = 0;
  for (std::size_t i = 0; i < risks.size(); ++i) {
    const double cost = risks[i] + 0.05 * nodes[3 * i + 1] + 0.7 * std::pow(nodes[3 * i + 2], 2);
    densities.push_back(std::exp(-(cost + report.number("bpo.xi")) / 0.2 - 1));
    squares += std::pow(weights.emplace_back(densities[i] * volumes[i]), 2);
  }
  EXPECT_THAT(report.list("bpo.densities"), near(densities, 1e-10));
  EXPECT_THAT(report.list("bpo.weights"), near(weights, 1e-12));
  EXPECT_NEAR(report.number("bpo.effective_size"), 1 / squares, 1e-6);
  EXPECT_NEAR(std::reduce(volumes.begin(), volumes.end()), 6, 1e-10);
}

// A vast entropy weight leaves the density flat in each axis's own measure.
TEST(Bpo, QuantilesFollowTheMeasureOfEachRange) {
  Options options = paper_options(1e9);
  options.set("likelihood", "gaussian(noise_variance in [1e-4, 1])");
  const Gp gp = Gp::fit(seven_points.data(), options);
  EXPECT_THAT(gp.theta_quantile(0.25), near({1, 1.5, 1e-3}, 1e-5));
  EXPECT_THAT(gp.report().list("theta"), near({1, 3, 1e-2}, 1e-4));
  EXPECT_THAT(gp.report().list("theta_mean"), near({1, 3, 0.9999 / std::log(1e4)}, 1e-3));
  EXPECT_THAT(gp.report().list("bpo.high"), near({1, 6, 1}, 1e-12));
}

TEST(Bpo, CallbacksThatRestateTheBuiltInsGiveTheSameAnswer) {
  const auto coarse = [](double entropy, double sparsity) {
    Options options = paper_options(entropy, sparsity);
    options.set("bpo.resolution", 1).set("threads", 4);
    return options;
  };
  const auto caller = std::this_thread::get_id();
  bool elsewhere = false;
  Options built_in = coarse(0.1, 0.2);
  built_in.set("bpo.first_moment", "se.precision = 0.05");
  const Custom custom{[&](double f, double y) {
                        elsewhere = elsewhere || std::this_thread::get_id() != caller;
                        return (f - y) * (f - y);
                      },
                      [](double p, ConstSpan theta) {
                        return p > 0 ? 0.1 * p * std::log(p) + 0.2 + 0.05 * theta[1] * p : 0;
                      }};
  const Gp own = Gp::fit_custom(seven_points.data(), coarse(0, 0).set("learn", "auto"), custom);
  EXPECT_THAT(summary(own), near(summary(Gp::fit(seven_points.data(), built_in)), 1e-4));
  EXPECT_EQ(own.report().text("bpo.loss"), "custom");
  EXPECT_FALSE(elsewhere);
}

TEST(Bpo, TheDefaultEntropyMakesEveryLossIndependentOfUnits) {
  for (const char* loss : {"log", "squared", "absolute", "truncated_squared", "zero_one"}) {
    const auto mean_in = [&](double unit) {
      Sample sample = smooth_sample(12, 1, 3);
      for (double& y : sample.y) y *= unit;
      return Gp::fit(sample.data(), Options().set("bpo.loss", loss))
                 .predict_latent({Vector{0.2}, 1})
                 .mean[0] /
             unit;
    };
    EXPECT_NEAR(mean_in(1e7), mean_in(1), 1e-6) << loss;
  }
}

TEST(Bpo, ThirtyHyperparametersFindTheTwoInputsThatMatter) {
  const Sample test = smooth_sample(300, 28, 5);
  const Gp gp = Gp::fit(smooth_sample(60, 28, 4).data());
  const Report report = gp.report();
  EXPECT_EQ(report.text("bpo.placement"), "sampler");
  EXPECT_GE(report.number("bpo.effective_size"), 100);
  const Vector theta = report.list("theta");
  EXPECT_LT(2 * std::max(theta[1], theta[2]),
            *std::min_element(theta.begin() + 3, theta.end() - 1));
  const Vector densities = gp.log_density(test.data());
  EXPECT_GT(std::reduce(densities.begin(), densities.end()) / 300, 0);  // knowing f gives 0.88
}

TEST(Bpo, APeriodIsConfinedToItsWell) {
  Sample sample{uniform(40, 7, 0, 50), 1, normal(40, 8)};
  for (int i = 0; i < 40; ++i) sample.y[i] = 0.1 * sample.y[i] + std::sin(sample.x[i] * 2);
  for (const char* kernel : {"periodic", "periodic(period in [2, 5])"}) {
    const Gp gp = Gp::fit(sample.data(), Options().set("kernel", kernel));
    EXPECT_EQ(gp.report().text("learn"), "bpo");
    EXPECT_NEAR(gp.predict_latent({Vector{60}, 1}).mean[0], std::sin(120), 0.2) << kernel;
  }
}

TEST(Bpo, TheMemoryBudgetLimitsTheComponents) {
  const Sample sample = smooth_sample(64, 1, 6);
  const Vector at = uniform(50, 7);
  const Gp whole = Gp::fit(sample.data(), Options().set("bpo.components", 200));
  const Gp few = Gp::fit(sample.data(), Options().set("bpo.memory", 3e5));
  EXPECT_THAT(few.report().number("components"),
              AllOf(::testing::Ge(8), ::testing::Le(3e5 / (4 * 64 * 64))));
  // Within a tenth of the interval's half-width.
  EXPECT_THAT(few.predict_quantile({at, 1}, 0.975),
              near(whole.predict_quantile({at, 1}, 0.975), 0.02));
}

TEST(Bpo, NodesThatFailGetNoMassAndAreCounted) {
  const Sample sample{{1e75, 2e75, 3e75}, 1, {1, 2, 4}};
  Options options = fixed("polynomial(offset = 1, variance in [1e-160, 1e100])", 0.1);
  const Report report = Gp::fit(sample.data(), options.set("learn", "bpo")).report();
  const Vector risks = report.list("bpo.risks");
  const Vector weights = report.list("bpo.weights");
  EXPECT_GT(report.number("bpo.failures"), 0);
  EXPECT_EQ(report.number("bpo.failures"), std::ranges::count(risks, HUGE_VAL));
  for (std::size_t i = 0; i < risks.size(); ++i)
    EXPECT_TRUE(risks[i] < HUGE_VAL || weights[i] == 0);
  options.set("kernel", "polynomial(offset = 1, variance in [1e50, 1e100])");
  for (const char* placement : {"grid", "sampler"}) {
    EXPECT_THAT(
        message_of([&] { Gp::fit(sample.data(), options.set("bpo.placement", placement)); }),
        HasSubstr("at none of"));
  }
}

TEST(Bpo, AFaultyProblemIsRefusedWithItsCause) {
  const auto with = [](const char* name, const char* value, const Custom& custom = {}) {
    return message_of(
        [&] { Gp::fit_custom(seven_points.data(), paper_options().set(name, value), custom); });
  };
  EXPECT_THAT(with("hyperparameters", "se.precision = 1, gaussian.noise_variance in [1, 1]"),
              HasSubstr("empty"));
  EXPECT_THAT(with("kernel", "se(lengthscale in [2, 1])"), HasSubstr("reversed"));
  EXPECT_THAT(with("bpo.entropy", "-1"), HasSubstr("not -1"));
  EXPECT_THAT(with("bpo.sparsity", "-1"), HasSubstr("not -1"));
  EXPECT_THAT(with("bpo.second_moment", "se.precision = -2"), HasSubstr("negative"));
  EXPECT_THAT(with("bpo.first_moment", "se.precison = 2"),
              HasSubstr("did you mean 'se.precision[0]'"));
  EXPECT_THAT(with("bpo.entropy", "0"), HasSubstr("no convex penalty"));
  EXPECT_THAT(with("bpo.memory", "10"), HasSubstr("one component takes"));
  EXPECT_THAT(with("bpo.grid", "1000"), HasSubstr("max_evaluations"));
  const auto nan = [](auto...) { return std::nan(""); };
  EXPECT_THAT(with("seed", "0", {.loss = nan}), HasSubstr("loss callback gave NaN"));
  EXPECT_THAT(with("seed", "0", {.penalty = nan}), HasSubstr("penalty callback gave NaN"));
  EXPECT_THAT(with("learn", "ml", {.loss = nan}), HasSubstr("needs learn = bpo"));
  EXPECT_THAT(
      with("bpo.entropy", "0", {.penalty = [](double p, ConstSpan) { return std::sqrt(p); }}),
      HasSubstr("point mass"));
  EXPECT_THAT(
      with("seed", "0", {.penalty = [](double p, ConstSpan) { return p > 0.1 ? HUGE_VAL : 0; }}),
      HasSubstr("no density of mass 1"));
  EXPECT_THAT(with("seed", "0",
                   {.loss = [](double, double) -> double { throw std::runtime_error("mine"); }}),
              "mine");
}

TEST(Bpo, StoppingOrRunningOutOfEvaluationsLeavesAUsableModel) {
  for (const Index d : {1, 3}) {  // a grid, and the sampler
    const Sample sample = smooth_sample(20, d, 8);
    for (const double budget : {1, 50, 1200}) {
      Options options;
      options.set("learn", "bpo").set("threads", 1).set("bpo.resolution", 1000);
      const Gp stopped = Gp::fit(sample.data(), options, [&](const Report& so_far) {
        return so_far.number("evaluations") < budget;
      });
      const Gp spent = Gp::fit(sample.data(), options.set("max_evaluations", budget));
      EXPECT_EQ(stopped.report().number("evaluations"), budget);
      EXPECT_EQ(stopped.report().text("ending"), "stopped");
      EXPECT_LE(spent.report().number("evaluations"), budget);
      EXPECT_EQ(spent.report().text("ending"), "evaluation_limit");
      for (const Gp& gp : {stopped, spent}) EXPECT_NEAR(gp.report().number("bpo.mass"), 1, 1e-9);
    }
  }
}

}  // namespace
}  // namespace kriga::test
