#include <map>

#include "support/labels.hpp"

namespace kriga::test {
namespace {

using ::testing::Each;
using ::testing::Gt;
using ::testing::Lt;

Options probit() { return std::move(Options().set("likelihood", "probit")); }

TEST(Classification, OneLabelHasAClosedForm) {
  const Options options = methods[0].options("se(variance = 1, lengthscale = 1)");
  const Gp gp = Gp::fit(Sample{{0}, 1, {1}}.data(), options);
  const Vector x{0};
  const Moments f = gp.predict_latent({x, 1});
  EXPECT_THAT((Vector{gp.report().number("log_evidence"), f.mean[0], f.variance[0],
                      gp.predict_probability({x, 1})[0]}),
              near({-0.693147, 0.564190, 0.681690, 0.668242}, 1e-6));
  const Gp two = Gp::fit(Sample{{0, 100}, 1, {1, -1}}.data(), options);
  EXPECT_NEAR(two.report().number("log_evidence"), -1.386294, 1e-6);
}

TEST(Classification, EitherCodingGivesOneModelAndOtherLabelsAreRefused) {
  const Sample bits = labelled_sample(30, 2, 1);
  Sample signs = bits;
  for (double& y : signs.y) y = 2 * y - 1;
  const Gp gp = Gp::fit(bits.data(), probit());
  EXPECT_TRUE(Gp::fit(signs.data(), probit()).save() == gp.save());
  signs.y[7] = 2;
  const auto named = AllOf(HasSubstr("y[7]"), HasSubstr("2"));
  EXPECT_THAT(message_of([&] { Gp::fit(signs.data(), probit()); }), named);
  EXPECT_THAT(message_of([&] { (void)gp.condition(signs.data()); }), named);
  EXPECT_THAT(message_of([&] { (void)gp.log_density(signs.data()); }), named);
  EXPECT_THAT(message_of([] { Gp::fit(Sample{{0, 1, 2}, 1, {-1, 0, 1}}.data(), probit()); }),
              HasSubstr("y[1]"));
  EXPECT_THAT(message_of([] { Gp::fit(Sample{{0}, 1, {1}, {0.1}}.data(), probit()); }),
              HasSubstr("noise"));
}

TEST(Classification, OneClassOrSeparableClassesStayOnTheRightSide) {
  const Vector left{-3, -2, -1.5, -1};
  const Vector right{1, 1.5, 2, 3};
  const Sample apart{{-3, -2, -1.5, -1, 1, 1.5, 2, 3}, 1, {0, 0, 0, 0, 1, 1, 1, 1}};
  for (const Method& method : methods) {
    for (const char* learn : {"auto", "ml", "bpo"}) {
      Options options = method.options("matern52", "constant");
      const Gp both = Gp::fit(apart.data(), options.set("learn", learn));
      const Gp ones = Gp::fit(Sample{right, 1, Vector(4, 1)}.data(), options);
      const Gp zeros = Gp::fit(Sample{left, 1, Vector(4, 0)}.data(), options);
      for (const Gp& gp : {both, ones})
        EXPECT_THAT(gp.predict_probability({right, 1}), Each(AllOf(Gt(0.5), Lt(1))));
      for (const Gp& gp : {both, zeros})
        EXPECT_THAT(gp.predict_probability({left, 1}), Each(AllOf(Gt(0), Lt(0.5))));
    }
  }
  EXPECT_THAT(Gp::fit(Sample{{}, 1, {}}.data(), probit()).predict_probability({left, 1}),
              near(Vector(4, 0.5), 1e-15));
}

TEST(Classification, DefaultsAreCalibratedInAnyUnits) {
  Sample train = labelled_sample(300, 2, 1);
  Sample test = labelled_sample(4000, 2, 2);
  const Vector p = Gp::fit(train.data(), probit()).predict_probability({test.x, 2});
  double brier = 0;
  double expected = 0;  // by the model's own account
  for (Index i = 0; i < test.size(); ++i) {
    brier += std::pow(p[i] - test.y[i], 2) / 4000;
    expected += p[i] * (1 - p[i]) / 4000;
  }
  EXPECT_LT(brier, 0.1);
  EXPECT_NEAR(brier, expected, 0.02);
  for (Sample* sample : {&train, &test}) {
    for (Index i = 0; i < sample->size(); ++i) sample->x[2 * i] = 1e4 * sample->x[2 * i] + 3e5;
  }
  EXPECT_THAT(Gp::fit(train.data(), probit()).predict_probability({test.x, 2}), near(p, 1e-3));
}

TEST(Classification, OneFarPointDoesNotFlattenTheRest) {
  Sample sample{uniform(80, 1, 0, 1), 2, {}};
  sample.x[0] = 999;
  for (Index i = 0; i < 40; ++i) sample.y.push_back(sample.x[2 * i] > 0.5 ? 1 : 0);
  EXPECT_THAT(Gp::fit(sample.data(), probit()).predict_probability({Vector{0.2, 0.5, 0.8, 0.5}, 2}),
              near({0, 1}, 0.05));
}

TEST(Classification, FineDetailIsNotTakenForChance) {
  Sample stripes{uniform(200, 1), 1, {}};
  for (const double x : stripes.x) stripes.y.push_back(std::sin(40 * x) > 0 ? 1 : 0);
  const Vector each = Gp::fit(stripes.data(), probit()).leave_one_out().log_density;
  EXPECT_GT(std::reduce(each.begin(), each.end()) / 200, -0.35);
}

TEST(Classification, AMixturesProbabilityIsItsComponentsMean) {
  const Sample sample = labelled_sample(25, 2, 1);
  const Vector x = uniform(10, 2);
  for (const char* loss : {"log", "squared", "zero_one"}) {
    Options options = methods[0].options("se(isotropic)");
    const Gp gp = Gp::fit(sample.data(), options.set("bpo.loss", loss).set("bpo.components", 5));
    const auto at = [&](const Vector& thetas, std::size_t c) {
      return Gp::fit(sample.data(),
                     methods[0].options(impl::cat("se(variance = ", thetas[2 * c],
                                                  ", lengthscale = ", thetas[2 * c + 1], ")")));
    };
    Vector mean(5);
    for (std::size_t c = 0; const double weight : gp.report().list("component_weights")) {
      const Vector p = at(gp.report().list("component_thetas"), c++).predict_probability({x, 2});
      for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += weight * p[i];
    }
    EXPECT_THAT(gp.predict_probability({x, 2}), near(mean, 1e-6));

    const LeaveOneOut cavity = at(gp.report().list("bpo.nodes"), 7).leave_one_out();
    std::map<std::string, double> risks;
    for (Index i = 0; i < sample.size(); ++i) {
      const double margin = (2 * sample.y[i] - 1) * cavity.mean[i] / std::sqrt(cavity.variance[i]);
      risks["log"] -= cavity.log_density[i];
      risks["squared"] += std::pow(1 - std::exp(cavity.log_density[i]), 2);
      risks["zero_one"] += static_cast<double>(likelihood("probit", -margin));
    }
    EXPECT_NEAR(gp.report().list("bpo.risks")[7], risks[loss] / 25, 1e-3) << loss;
  }
}

TEST(Classification, UpdatesEqualAFreshModelAndFilesKeepThem) {
  const Sample all = labelled_sample(50, 2, 1);
  const Sample last{{all.x[98], all.x[99]}, 2, {all.y[49]}};
  const Vector x = uniform(20, 2);
  for (const Method& method : methods) {
    const Options options = method.options("se(variance = 9, lengthscale = 0.6)", "constant");
    const Gp gp =
        Gp::fit(all.without(49).data(), options).update(last.data(), std::vector<std::int64_t>{3});
    const Vector p = gp.predict_probability({x, 2});
    EXPECT_THAT(p, near(Gp::fit(all.without(3).data(), options).predict_probability({x, 2}), 1e-5));
    const Gp loaded = Gp::load(gp.save());
    EXPECT_EQ(loaded.predict_probability({x, 2}), p);
    EXPECT_EQ(loaded.report().number("log_evidence"), gp.report().number("log_evidence"));
    EXPECT_TRUE(loaded.save() == gp.save());
    EXPECT_THAT(loaded.refit().predict_probability({x, 2}), near(p, 1e-5));
  }
}

TEST(Classification, SamplesAndGradientsAgreeWithTheMoments) {
  const Gp gp = Gp::fit(labelled_sample(40, 2, 1).data(), probit());
  const Vector x{0.1, -0.2};
  const Gradients found = gp.predict_gradients({x, 2});
  const auto variance = [&](const Vector& at) { return gp.predict_latent({at, 2}).variance[0]; };
  EXPECT_THAT(found.variance_gradient, near(differences(variance, x), 1e-6));
  double p = 0;
  for (const double f : gp.sample_latent({x, 2}, 40'000, 1))
    p += static_cast<double>(likelihood("probit", f)) / 40'000;
  EXPECT_NEAR(p, gp.predict_probability({x, 2})[0], 0.01);
}

TEST(Classification, ThreadsDoNotChangeTheBits) {
  const Sample sample = labelled_sample(330, 2, 1);
  for (const char* inference : {"ep", "laplace"}) {
    const auto file = [&](int threads) {
      return Gp::fit(sample.data(), probit().set("inference", inference).set("threads", threads))
          .save();
    };
    EXPECT_TRUE(file(1) == file(3));
  }
}

TEST(Classification, CallsForTheOtherKindOfModelAreRefused) {
  const Sample sample = labelled_sample(10, 2, 1);
  const Points x{sample.x, 2};
  const Gp gp = Gp::fit(sample.data(), probit());
  const auto fit = [&](Options& options) { Gp::fit(sample.data(), options); };
  for (const auto& call : std::vector<std::function<void()>>{
           [&] { (void)gp.predict_observed(x); },
           [&] { (void)gp.predict_quantile(x, 0.5); },
           [&] { (void)gp.sample_observed(x, 1, 1); },
           [&] { (void)gp.leave_one_out_score(gp.report().list("theta")); },
           [&] { (void)gp.refit(Options().set("likelihood", "gaussian")); },
           [&] { fit(probit().set("ml.objective", "leave_one_out")); },
           [&] { fit(probit().set("bpo.loss", "absolute")); },
           [&] { fit(Options().set("inference", "ep")); },
           [&] { (void)Gp::fit(sample.data()).predict_probability(x); },
       }) {
    EXPECT_THAT(message_of(call), HasSubstr("classifier"));
  }
}

}  // namespace
}  // namespace kriga::test
