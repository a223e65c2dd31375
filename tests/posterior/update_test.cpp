#include <malloc.h>

#include <numeric>
#include <optional>
#include <random>

#include "support/reference.hpp"

namespace kriga::test {
namespace {

using Rows = std::vector<std::int64_t>;

Sample joined(Sample a, const Sample& b) {
  a.x.insert(a.x.end(), b.x.begin(), b.x.end());
  a.y.insert(a.y.end(), b.y.begin(), b.y.end());
  a.noise.insert(a.noise.end(), b.noise.begin(), b.noise.end());
  return a;
}

Sample without(Sample sample, Rows rows) {
  std::ranges::sort(rows, std::greater());
  for (const Index row : rows) sample = sample.without(row);
  return sample;
}

Vector answers(const Gp& gp, Index d) {
  const Vector x = uniform(6 * d, 99, -2, 2);
  const Moments found = gp.predict_latent({x, d});
  Vector all = found.mean;
  for (const double variance : found.variance) all.push_back(std::sqrt(variance));
  all.push_back(gp.report().number("log_evidence") / static_cast<double>(gp.size() + 1));
  return all;
}

TEST(Update, AnyChangeEqualsAFreshModel) {
  with_each_instruction_set([] {
    std::mt19937 random(1);
    for (const char* mean : {"zero", "constant", "linear"}) {
      Options options =
          fixed("matern32(variance = 2, lengthscale = 0.7) + linear(variance = 0.5)", 0.01);
      Sample sample = smooth_sample(0, 2, 1);
      Gp gp = Gp::fit(sample.data(), options.set("mean", mean));
      for (unsigned step = 0; step < 40; ++step) {
        Sample more = smooth_sample(step % 4 == 0 ? random() % 45 : random() % 3, 2, step);
        more.noise = uniform(more.size(), step, 0, 0.1);
        Rows rows(sample.size());
        std::iota(rows.begin(), rows.end(), 0);
        std::ranges::shuffle(rows, random);
        rows.resize(std::min<std::size_t>(rows.size(), step == 30 ? 1000 : random() % 5));
        gp = gp.update(more.data(), rows, step % 2 == 0 ? &gp : nullptr);
        sample = joined(without(sample, rows), more);
        ASSERT_THAT(answers(gp, 2), near(answers(Gp::fit(sample.data(), options), 2), 1e-8))
            << mean << " " << step;
      }
    }
  });
}

TEST(Update, CrossesTheChangeOfTileSize) {
  const Options options = fixed("se(variance = 1, lengthscale = 0.3)", 0.01);
  const Sample more = smooth_sample(3, 2, 2);
  for (const int n : {700, 2200}) {
    const Sample sample = smooth_sample(n, 2, 1);
    const Gp gp = Gp::fit(sample.data(), options);
    const Gp afresh = Gp::fit(joined(sample.without(300), more).data(), options);
    EXPECT_THAT(answers(gp.update(more.data(), Rows{300}), 2), near(answers(afresh, 2), 1e-9));
    EXPECT_THAT(answers(gp.condition(more.data()).remove(Rows{n + 1, n, n + 2}), 2),
                near(answers(gp, 2), 1e-9));
  }
}

TEST(Update, AMixtureKeepsItsWeightsAndUpdatesEachComponent) {
  const Sample sample = smooth_sample(12, 1, 1);
  const Sample more = smooth_sample(2, 1, 2);
  const Gp before = Gp::fit(sample.data(), Options().set("kernel", "se").set("mean", "zero"));
  const Gp after = before.update(more.data(), Rows{3});
  const Vector thetas = before.report().list("component_thetas");
  const Vector at{0.3};
  double mean = 0;
  for (Index c = 0; const double weight : before.report().list("component_weights")) {
    const ConstSpan theta = ConstSpan(thetas).subspan(3 * c++, 3);
    const auto k = [&](ConstSpan a, ConstSpan b) {
      return theta[0] * std::exp(-std::pow((a[0] - b[0]) / theta[1], 2) / 2);
    };
    mean += weight * Reference(k, joined(sample.without(3), more), theta[2]).mean(at);
  }
  EXPECT_NEAR(after.predict_latent({at, 1}).mean[0], mean, 1e-8);
  EXPECT_EQ(after.report().list("component_weights"), before.report().list("component_weights"));
  EXPECT_EQ(after.report().number("n"), 13);
}

TEST(Update, AddingAndRemovingUnderDefaultsComesBack) {
  const Sample first{{0, 500, 1000}, 1, {1, 3, 2}};
  const Sample more{{250, 2000}, 1, {7, 1}};
  const Vector at{100, 700, 3000};
  const Gp gp = Gp::fit(first.data(), Options().set("learn", "ml"));
  Options same;
  same.set("kernel", gp.report().text("kernel")).set("likelihood", gp.report().text("likelihood"));
  const Gp grown = gp.condition(more.data());
  EXPECT_THAT(grown.predict_latent({at, 1}).mean,
              near(Gp::fit(joined(first, more).data(), same).predict_latent({at, 1}).mean, 1e-9));
  EXPECT_THAT(grown.remove(Rows{3, 4}).predict_latent({at, 1}).mean,
              near(gp.predict_latent({at, 1}).mean, 1e-9));
}

TEST(Update, NoiseFreePointsMayCrowdTogether) {
  Gp gp = Gp::fit(Sample{{0, 1}, 1, {0, 1}}.data(), fixed("se(variance = 1, lengthscale = 1)", 0));
  for (int k = 1; k <= 12; ++k) {
    const double x = 0.5 + std::pow(10, -k);
    gp = gp.condition(Sample{{x}, 1, {x * x}}.data());
  }
  EXPECT_NEAR(gp.predict_latent({Vector{0.5}, 1}).mean[0], 0.25, 1e-6);
  EXPECT_GT(gp.report().number("jitter"), 0);
}

// The reading that goes is now the oldest, and now one in the middle.
TEST(Update, AHundredThousandCyclesNeitherDriftNorGrow) {
  Options options = fixed("se(variance = 1, lengthscale = 0.5)", 1e-4);
  const Sample stream = smooth_sample(100'040, 2, 1);
  const auto reading = [&](Index i) {
    return Sample{{stream.x[2 * i], stream.x[2 * i + 1]}, 2, {stream.y[i]}};
  };
  Sample window{{}, 2, {}};
  for (Index i = 0; i < 40; ++i) window = joined(window, reading(i));
  Gp gp = Gp::fit(window.data(), options.set("mean", "constant"));
  std::size_t settled = 0;
  for (Index i = 40; i < stream.size(); ++i) {
    const Index row = i % 30;
    gp = gp.update(reading(i).data(), Rows{row}, &gp);
    window = joined(window.without(row), reading(i));
    if (i == 1000) settled = mallinfo2().uordblks;
  }
  EXPECT_LE(mallinfo2().uordblks, settled + 50'000);
  EXPECT_THAT(answers(gp, 2), near(answers(Gp::fit(window.data(), options), 2), 1e-8));
}

TEST(Update, ARefusalChangesNothing) {
  Sample sample = smooth_sample(9, 1, 1);
  sample.noise.assign(9, 0.01);
  Options options;
  options.set("kernel", "polynomial(variance = 1, offset = 1, degree = 4)");
  Gp gp = Gp::fit(sample.data(), options);
  Gp spare = Gp::fit(sample.data(), options);
  const Vector before = answers(gp, 1);
  const auto refusal = [&](const Sample& more, const Rows& rows, Gp& given) {
    return message_of([&] { gp = gp.update(more.data(), rows, &given); });
  };
  EXPECT_THAT(refusal(sample, {9}, spare), HasSubstr("remove[0] is 9"));
  EXPECT_THAT(refusal(sample, {0, -1}, gp), HasSubstr("remove[1] is -1"));
  EXPECT_THAT(refusal(sample, {4, 2, 4}, spare), HasSubstr("reading 4 twice"));
  EXPECT_THAT(refusal(smooth_sample(1, 2, 1), {0}, spare), HasSubstr("d is 2"));
  EXPECT_THAT(refusal(smooth_sample(1, 1, 1), {0}, spare), HasSubstr("noise_variance"));
  EXPECT_THAT(refusal({{1e90}, 1, {1}, {1}}, {0}, gp), HasSubstr("overflows"));
  EXPECT_EQ(answers(gp, 1), before);
  EXPECT_EQ(answers(spare, 1), before);
}

TEST(Update, AnEmptiedWindowStillNeedsKnownNoise) {
  const Gp empty = Gp::load(Gp::fit(Sample{{0}, 1, {1}, {0.1}}.data()).remove(Rows{0}).save());
  EXPECT_THAT(message_of([&] { (void)empty.condition(smooth_sample(3, 1, 1).data()); }),
              HasSubstr("noise_variance"));
}

TEST(Update, ASignalMayDieAway) {
  Gp gp = Gp::fit(smooth_sample(9, 1, 1).data());
  for (int k = 0; k < 340; ++k)
    gp = gp.update(Sample{{k % 9 / 9.0}, 1, {std::pow(0.1, k)}}.data(), Rows{0});
  EXPECT_NEAR(Gp::load(gp.save()).refit().predict_latent({Vector{0.3}, 1}).mean[0], 0, 1e-100);
}

TEST(Update, ASpareIsGivenUpOnlyIfNoCopySharesIt) {
  const Sample sample = smooth_sample(9, 1, 1);
  const Gp gp = Gp::fit(sample.data());
  Gp spare = gp.remove(Rows{0});
  std::optional<Gp> copy = spare;
  const Vector expected = answers(gp.update(sample.data(), Rows{1}, &spare), 1);
  EXPECT_NE(spare.handle(), nullptr);
  copy.reset();
  EXPECT_EQ(answers(gp.update(sample.data(), Rows{1}, &spare), 1), expected);
  EXPECT_EQ(spare.handle(), nullptr);
}

}  // namespace
}  // namespace kriga::test
