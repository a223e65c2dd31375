#include "support/labels.hpp"

namespace kriga::test {
namespace {

constexpr const char* formula = "se(variance = 6, lengthscale = 0.5)";

// With a constant mean, whose prior variance is 4.
Real covariance(ConstSpan a, ConstSpan b) {
  return 6 * std::exp(-2 * (std::pow(a[0] - b[0], 2) + std::pow(a[1] - b[1], 2))) + 4;
}

// The joint normal of f at the readings, into which sites are multiplied one at a time.
struct Dense {
  std::vector<Real> mean;
  std::vector<std::vector<Real>> sigma;
  Real log_mass = 0;

  explicit Dense(const Sample& sample) : mean(sample.size()), sigma(sample.size()) {
    for (Index i = 0; i < sample.size(); ++i) {
      for (Index j = 0; j < sample.size(); ++j)
        sigma[i].push_back(covariance(sample.point(i), sample.point(j)));
    }
  }

  // Times exp(ν fᵢ − τ fᵢ²/2).
  void multiply(Index i, Real tau, Real nu) {
    const std::vector<Real> column = sigma[i];
    const Real shrink = 1 + tau * column[i];
    const Real pull = (nu - tau * mean[i]) / shrink;
    log_mass += nu * mean[i] - (tau * mean[i] * mean[i] + std::log(shrink)) / 2 +
                pull * pull * shrink * column[i] / 2;
    for (std::size_t a = 0; a < column.size(); ++a) {
      mean[a] += pull * column[a];
      for (std::size_t b = 0; b < column.size(); ++b)
        sigma[a][b] -= tau / shrink * column[a] * column[b];
    }
  }
};

void expect_marginals(const Gp& gp, const Sample& sample, const Dense& truth, double tolerance) {
  const Moments found = gp.predict_latent({sample.x, 2});
  for (Index i = 0; i < sample.size(); ++i) {
    EXPECT_NEAR(found.mean[i], static_cast<double>(truth.mean[i]), tolerance);
    EXPECT_NEAR(found.variance[i], static_cast<double>(truth.sigma[i][i]), tolerance);
  }
  EXPECT_NEAR(gp.report().number("log_evidence"), static_cast<double>(truth.log_mass), tolerance);
}

// Each site in turn is divided out, and replaced by one that gives the tilted moments and mass.
TEST(Approximate, EpIsTheSequentialAlgorithmsFixedPoint) {
  const Sample sample = labelled_sample(40, 2, 1);
  for (const Method& method : std::span(methods).first(2)) {
    const Gp gp = Gp::fit(sample.data(), method.options(formula, "constant"));
    const LeaveOneOut left_out = gp.leave_one_out();
    Dense truth(sample);
    std::vector<std::array<Real, 3>> sites(sample.size());
    for (int sweep = 30; sweep-- > 0;) {
      for (Index i = 0; auto& [tau, nu, log_height] : sites) {
        truth.multiply(i, -tau, -nu);
        const Real before = truth.log_mass -= log_height;
        const Tilted tilted(method.link, 2 * sample.y[i] - 1, truth.mean[i], truth.sigma[i][i]);
        if (sweep == 0) {
          const std::vector cavity{truth.mean[i], truth.sigma[i][i], std::log(tilted.mass)};
          EXPECT_THAT((Vector{left_out.mean[i], left_out.variance[i], left_out.log_density[i]}),
                      near(Vector(cavity.begin(), cavity.end()), 2e-5));
        }
        tau = 1 / tilted.variance - 1 / truth.sigma[i][i];
        nu = tilted.mean / tilted.variance - truth.mean[i] / truth.sigma[i][i];
        truth.multiply(i++, tau, nu);
        log_height = before + std::log(tilted.mass) - truth.log_mass;
        truth.log_mass += log_height;
      }
    }
    expect_marginals(gp, sample, truth, 2e-5);
  }
}

// At the mode, the prior times each likelihood's quadratic has that mode for its mean.
TEST(Approximate, LaplaceIsTheExpansionAtTheMode) {
  const Sample sample = labelled_sample(120, 2, 2);
  for (const Method& method : std::span(methods).last(2)) {
    const Gp gp = Gp::fit(sample.data(), method.options(formula, "constant"));
    Dense truth(sample);
    for (Index i = 0; const Real f : gp.predict_latent({sample.x, 2}).mean) {
      const auto log_p = [&](Real at) {
        return std::log(likelihood(method.link, (2 * sample.y[i] - 1) * at));
      };
      constexpr Real h = 1e-4;
      const Real slope = (log_p(f + h) - log_p(f - h)) / (2 * h);
      const Real tau = (2 * log_p(f) - log_p(f + h) - log_p(f - h)) / (h * h);
      truth.log_mass += log_p(f) - slope * f - tau * f * f / 2;
      truth.multiply(i++, tau, slope + tau * f);
    }
    expect_marginals(gp, sample, truth, 1e-5);
  }
}

TEST(Approximate, GradientsOfTheEvidenceMatchDifferences) {
  const Sample sample = labelled_sample(70, 3, 3);
  for (const Method& method : methods) {
    Options options = method.options("matern32 * periodic[0](period = 2) + linear[1]", "linear[2]");
    const Gp gp = Gp::fit(sample.data(), options.set("max_evaluations", 1));
    const Vector theta = uniform(std::ssize(gp.report().list("theta")), 4, 0.7, 3);
    const auto evidence = [&](const Vector& at) { return gp.log_evidence(at).value; };
    EXPECT_THAT(gp.log_evidence(theta).gradient, near(differences(evidence, theta, 1e-3), 2e-4))
        << method.link << " " << method.inference;
  }
}

TEST(Approximate, HardCasesConvergeAndStayFinite) {
  Sample twins = labelled_sample(60, 2, 5, 0);
  twins.x.insert(twins.x.end(), 40, 0.25);
  for (int i = 0; i < 20; ++i) twins.y.push_back(i % 2);
  for (const Method& method : methods) {
    for (const char* variance : {"1e-12", "1", "1e4", "1e7"}) {
      for (const char* mean : {"zero", "linear", "constant(value = -200)"}) {
        const std::string kernel = impl::cat("se(lengthscale = 2, variance = ", variance, ")");
        const Gp gp = Gp::fit(twins.data(), method.options(kernel, mean));
        SCOPED_TRACE(impl::cat(method.link, " ", method.inference, " ", kernel, " ", mean));
        EXPECT_EQ(gp.report().text("ending"), "converged");
        EXPECT_THAT(gp.log_density(twins.data()),
                    ::testing::Each(AllOf(::testing::Le(0), ::testing::Gt(-1e5))));
      }
    }
  }
}

TEST(Approximate, TooFewSweepsAreReported) {
  const Sample sample = labelled_sample(40, 2, 1);
  for (const Method& method : methods) {
    const Gp gp = Gp::fit(sample.data(), method.options(formula).set("inference.max_sweeps", 2));
    EXPECT_EQ(gp.report().text("ending"), "sweep_limit");
    EXPECT_EQ(gp.report().number("converged"), 0);
    EXPECT_EQ(gp.report().number("inference.sweeps"), 2);
    const Gp full = Gp::fit(sample.data(), method.options(formula));
    EXPECT_THAT(gp.predict_probability({sample.x, 2}),
                near(full.predict_probability({sample.x, 2}), 0.15));
    EXPECT_THAT(message_of([&] { (void)gp.log_evidence(gp.report().list("theta")); }),
                HasSubstr("inference.max_sweeps"));
  }
}

}  // namespace
}  // namespace kriga::test
