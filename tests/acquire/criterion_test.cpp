#include <map>

#include "support/design.hpp"
#include "support/labels.hpp"

namespace kriga::test {
namespace {

TEST(Criterion, EachPickIsTheBestByBruteForce) {
  const Field field{smooth_sample(6, 2, 1), uniform(70, 2)};
  for (const char* criterion : regression_criteria) {
    const Selection found = field.gp().select(field.points(), 5, by(criterion));
    Indices set;
    for (std::size_t j = 0; j < 5; ++j) {
      const double before = field.value(criterion, set);
      Vector gains(field.size(), -1e9);
      for (Index i = 0; i < field.size(); ++i) {
        if (std::ranges::count(set, i) > 0) continue;
        set.push_back(i);
        gains[i] = field.value(criterion, set) - before;
        set.pop_back();
      }
      if (j == 0) {
        EXPECT_THAT(field.gp().score(field.points(), by(criterion)), near(gains, 1e-10));
      }
      set.push_back(std::ranges::max_element(gains) - gains.begin());
      EXPECT_NEAR(found.gains[j], gains[set.back()], 1e-10) << criterion;
    }
    EXPECT_EQ(found.indices, set) << criterion;
  }
}

TEST(Criterion, GainsSumToTheValueOfTheSet) {
  const Field field{smooth_sample(9, 2, 1), uniform(600, 2)};
  for (const char* criterion : regression_criteria) {
    const Selection found = field.gp().select(field.points(), 140, by(criterion));
    EXPECT_NEAR(found.report.number("value"), field.value(criterion, found.indices), 1e-9)
        << criterion;
    EXPECT_NEAR(found.report.number("value"), sum(found.gains), 1e-12);
  }
}

TEST(Criterion, TargetsAndTheirWeightsCount) {
  const Field field{smooth_sample(6, 2, 1), uniform(200, 2)};
  const Vector weights = uniform(100, 4, 0, 3);
  for (const Vector& targets : {uniform(200, 3, 0, 1), field.sites}) {
    Options options = by("integrated_variance");
    options.set("target_weights", weights)
        .set("targets", targets == field.sites ? Vector() : targets);
    const Selection all = field.gp().select(field.points(), 12, options);
    const double value = field.variance_removed(all.indices, targets, weights);
    EXPECT_NEAR(sum(all.gains), value, 1e-11);
    const Selection sampled = field.gp().select(field.points(), 12, options.set("max_targets", 60));
    EXPECT_NE(sampled.gains, all.gains);
    EXPECT_NEAR(sum(sampled.gains), value, 0.1 * value);
    EXPECT_GT(field.variance_removed(sampled.indices, targets, weights), 0.95 * value);
  }
}

// A gain is what a model that had the earlier picks would score. The free mean starts a million
// times as uncertain as the rest, and little noise leaves little of any variance.
TEST(Criterion, LateGainsKeepTheirDigits) {
  const Vector x = uniform(240, 1);
  for (const double noise : {0.1, 1e-6}) {
    Options model = fixed("se(variance = 1, lengthscale = 1)", noise);
    const Gp prior = Gp::fit(Sample{{}, 2, {}}.data(), model.set("mean", "constant"));
    for (const char* criterion : {"entropy", "integrated_variance"}) {
      Selection found = prior.select({x, 2}, 70, by(criterion));
      const Index last = found.indices.back();
      found.indices.pop_back();
      const Gp informed = prior.condition(Sample{rows_of(x, found.indices), 2, Vector(69)}.data());
      EXPECT_NEAR(informed.score({x, 2}, by(criterion))[last] / found.gains.back(), 1, 2e-3)
          << criterion << noise;
    }
  }
}

TEST(Criterion, PlannedPointsActAsEarlierPicks) {
  const Vector x = uniform(100, 2);
  const Gp mixture = Gp::fit(smooth_sample(8, 2, 1).data(), Options().set("bpo.components", 4));
  const Gp classifier =
      Gp::fit(labelled_sample(15, 2, 1).data(), Options().set("likelihood", "probit"));
  for (const std::string criterion : {"entropy", "mutual_information", "integrated_variance",
                                      "straddle", "disagreement", "bald", "epig"}) {
    const Gp& gp = criterion == "bald" || criterion == "epig" ? classifier : mixture;
    Options options = by(criterion);
    if (criterion == "straddle") options.set("threshold", 0.2);
    if (criterion == "epig" || criterion == "integrated_variance") options.set("targets", x);
    const Selection whole = gp.select({x, 2}, 6, options);
    const Indices early(whole.indices.begin(), whole.indices.begin() + 3);
    Indices rest = first(50);
    std::erase_if(rest, [&](Index i) { return std::ranges::count(early, i) > 0; });
    const Selection late =
        gp.select({rows_of(x, rest), 2}, 3, options.set("planned", rows_of(x, early)));
    EXPECT_THAT(late.gains, near({whole.gains.begin() + 3, whole.gains.end()}, 1e-7)) << criterion;
  }
}

// The highest scores lie side by side, and the picks do not.
TEST(Criterion, BatchesAreDiverse) {
  const Vector x = uniform(1600, 2);
  const Gp mixture = Gp::fit(smooth_sample(12, 2, 1).data(), Options().set("bpo.components", 4));
  const Gp classifier = Gp::fit(labelled_sample(12, 2, 1).data(),
                                methods[0].options("se(variance = 50, lengthscale = 0.4)"));
  const auto expect_spread = [&](const Gp& gp, const Options& options) {
    const Vector scores = gp.score({x, 2}, options);
    Indices top = first(800);
    std::ranges::sort(top, std::greater(), [&](Index i) { return scores[i]; });
    top.resize(5);
    const double spread = nearest(rows_of(x, gp.select({x, 2}, 5, options).indices), 2);
    EXPECT_GT(spread, std::max(0.2, 3 * nearest(rows_of(x, top), 2)))
        << gp.select({x, 2}, 0, options).report.text("criterion");
  };
  for (const char* criterion :
       {"entropy", "mutual_information", "integrated_variance", "disagreement"})
    expect_spread(mixture, by(criterion));
  expect_spread(mixture, by("straddle").set("threshold", 0));
  for (const char* criterion : {"bald", "epig", "straddle"})
    expect_spread(classifier, by(criterion));
}

TEST(Criterion, AMixtureWeighsItsComponents) {
  const Sample sample = smooth_sample(8, 2, 1);
  const Vector x = uniform(20, 2);
  Options model;
  const Gp gp =
      Gp::fit(sample.data(), model.set("kernel", "se(isotropic)").set("bpo.components", 3));
  const Moments whole = gp.predict_latent({x, 2});
  const Vector thetas = gp.report().list("component_thetas");
  std::map<std::string, Vector> expected;
  Vector mean_sd(10);
  for (std::size_t c = 0; const double weight : gp.report().list("component_weights")) {
    Options held =
        fixed(impl::cat("se(variance = ", thetas[c], ", lengthscale = ", thetas[c + 1], ")"),
              thetas[c + 2]);
    const Gp part = Gp::fit(sample.data(), held.set("mean", "constant"));
    const Vector variance = part.predict_latent({x, 2}).variance;
    for (std::size_t i = 0; i < 10; ++i) {
      mean_sd[i] += weight * std::sqrt(variance[i]);
      for (const char* name : regression_criteria)
        expected.try_emplace(name, 10).first->second[i] += weight * part.score({x, 2}, by(name))[i];
    }
    c += 3;
  }
  for (std::size_t i = 0; i < 10; ++i) {
    expected["disagreement"].push_back(whole.variance[i] - mean_sd[i] * mean_sd[i]);
    expected["straddle"].push_back(1.96 * std::sqrt(whole.variance[i]) -
                                   std::abs(whole.mean[i] - 0.3));
  }
  for (const auto& [name, gains] : expected) {
    Options options = by(name);
    if (name == "straddle") options.set("threshold", 0.3);
    EXPECT_THAT(gp.score({x, 2}, options), near(gains, 1e-8)) << name;
  }
}

double nats(double p) { return p > 0 && p < 1 ? -p * std::log(p) - (1 - p) * std::log1p(-p) : 0; }

// By joint draws of f at the candidates and the targets.
TEST(Criterion, InformationAboutLabelsMatchesMonteCarlo) {
  constexpr Index draws = 100'000;
  const Vector x = uniform(8, 2);
  for (const auto& [link, learn] :
       {std::pair{"probit", "auto"}, {"logit", "auto"}, {"probit", "bpo"}}) {
    Options model = Method{link, "ep"}.options("se(isotropic)");
    const Gp gp = Gp::fit(labelled_sample(14, 2, 3).data(), model.set("learn", learn));
    Vector p = gp.sample_latent({x, 2}, draws, 1);
    for (double& f : p) f = static_cast<double>(likelihood(link, f));
    const auto mean = [&](const auto& g) {
      double total = 0;
      for (Index s = 0; s < draws; ++s) total += g(&p[4 * s]);
      return total / draws;
    };
    Vector bald;
    Vector epig(4);
    for (int i = 0; i < 4; ++i) {
      const double own = mean([&](const double* q) { return q[i]; });
      bald.push_back(nats(own) - mean([&](const double* q) { return nats(q[i]); }));
      for (int t = 0; t < 4; ++t) {
        const double other = mean([&](const double* q) { return q[t]; });
        const double both = mean([&](const double* q) { return q[i] * q[t]; });
        epig[i] +=
            (nats(other) - own * nats(both / own) - (1 - own) * nats((other - both) / (1 - own))) /
            4;
      }
    }
    EXPECT_THAT(gp.score({x, 2}, by("bald")), near(bald, 3e-3)) << link << learn;
    EXPECT_THAT(gp.score({x, 2}), near(epig, link[0] == 'p' ? 1e-3 : 4e-3)) << link << learn;
  }
}

}  // namespace
}  // namespace kriga::test
