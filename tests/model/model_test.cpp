#include "model/model.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

impl::Model model_of(const std::string& kernel, const std::string& by_name = "") {
  const Sample sample = smooth_sample(20, 2, 1);
  return {{kernel, "zero", "gaussian", by_name},
          impl::copy_data(sample.x.data(), 20, 2, sample.y.data(), nullptr)};
}

// The free parameters whose names contain `part`.
std::string learned(const std::string& kernel, const std::string& part = "") {
  std::vector<std::string> names;
  for (const impl::Model model = model_of(kernel); const auto& parameter : model.parameters()) {
    if (!parameter.fixed() && parameter.name.find(part) != std::string::npos &&
        !parameter.name.starts_with("gaussian")) {
      names.push_back(parameter.name);
    }
  }
  return impl::join(names);
}

Vector start_and_bounds(const impl::Model& model, Index i) {
  const impl::Guess guess = model.parameters()[i].guess;
  return {guess.start, guess.bounds.low, guess.bounds.high};
}

TEST(Model, NamesParametersByTermAndColumn) {
  EXPECT_EQ(learned("se[1] + se(isotropic) * periodic[0]"),
            "se1.variance, se1.lengthscale[1], se2.variance, se2.lengthscale, "
            "periodic.lengthscale[0], periodic.period[0]");
  EXPECT_EQ(learned("polynomial + rq[0](precision ~ 1)"),
            "polynomial.variance[0], polynomial.variance[1], polynomial.offset, rq.variance, "
            "rq.precision[0], rq.alpha");
}

TEST(Model, AProductHasOneScale) {
  EXPECT_EQ(learned("se * rq * periodic", "variance"), "se.variance");
  EXPECT_EQ(learned("se * linear[1]", "variance"), "linear.variance[1]");
  EXPECT_EQ(learned("linear[0] * linear[1]", "variance"), "linear1.variance[0]");
  EXPECT_EQ(learned("(se + rq) * periodic", "variance"), "se.variance, rq.variance");
  EXPECT_EQ(learned("periodic * (se + rq)", "variance"), "periodic.variance");
  EXPECT_EQ(learned("se * rq(variance ~ 2)", "variance"), "rq.variance");
  EXPECT_EQ(learned("se * rq(variance = 2)", "variance"), "");
}

TEST(Model, ValuesStartsAndBoundsReachTheRightEntries) {
  const impl::Model model = model_of("se(lengthscale[1] = 4, lengthscale ~ 3 in [0.1, 50])");
  EXPECT_THAT(start_and_bounds(model, 1), ElementsAre(3, 0.1, 50));
  EXPECT_THAT(start_and_bounds(model, 2), ElementsAre(4, 4, 4));
  EXPECT_THAT(start_and_bounds(model_of("se[1, 0](lengthscale = [7, 8])"), 1),
              ElementsAre(7, 7, 7));
  EXPECT_THAT(start_and_bounds(model_of("se(lengthscale in [400, 900])"), 1),
              near({600, 400, 900}, 1e-9));
  EXPECT_EQ(start_and_bounds(model_of("se(lengthscale ~ 1e9)"), 1)[0], 1e9);
}

TEST(Model, SettingsByFullNameOutrankTheFormula) {
  const impl::Model model = model_of("se + se(lengthscale[0] = 1)",
                                     "SE2.lengthscale = 5, gaussian.noise_variance ~ 1 in [1, 2]");
  EXPECT_THAT(start_and_bounds(model, 4), ElementsAre(5, 5, 5));
  EXPECT_THAT(start_and_bounds(model, 6), ElementsAre(1, 1, 2));
  EXPECT_THAT(message_of([] { model_of("se + se", "se.variance = 1"); }),
              HasSubstr("did you mean 'se1.variance'"));
}

TEST(Model, CaseAndSpacesDoNotMatter) {
  const impl::Model plain = model_of("se[0](lengthscale~3in[0.1,50]uniform)*rq(alpha=1e1)");
  const impl::Model untidy =
      model_of("\t SE [ 0 ] ( LengthScale ~ +3. IN [ .1 , 50 ] Uniform )\r\n* Rq(ALPHA = 1E+1) \n");
  EXPECT_EQ(untidy.kernel_text(untidy.parameters().start()),
            plain.kernel_text(plain.parameters().start()));
  EXPECT_TRUE(untidy.parameters()[1].uniform);
}

TEST(Model, NamesWhatTheDataOrTheDomainForbid) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"se[2]", "names column 2, but the data have 2"},
      {"se(lengthscale = [1, 2, 3])", "the list has 3 entries, but se has 2 inputs"},
      {"se[0](lengthscale[1] = 1)", "se has no column 1"},
      {"se(variance = -1)", "se.variance cannot be negative (-1)"},
      {"se(lengthscale = 0)", "se.lengthscale[0] must be positive"},
      {"se(variance = [1, 2])", "se.variance is one number"},
      {"se(isotropic, lengthscale[0] = 1)", "se.lengthscale is one number"},
      {"se(isotropic = 0)", "isotropic is a flag"},
      {"se(lengthscale)", "lengthscale needs a value"},
      {"se(lengthscale ~ 9 in [1, 2])", "outside its bounds"},
      {"se(precision in [0, 6])", "add 'uniform'"},
      {"se(precision = 1, lengthscale = 1)", "not both"},
      {"periodic(period in [-2, -1])", "must be positive"},
      {"polynomial(degree = 2.5)", "a whole number from 1 to 20"},
      {"polynomial(degree ~ 2)", "degree is fixed"},
  };
  for (const auto& fault : faults) {
    EXPECT_THAT(message_of([&] { model_of(fault.first); }), HasSubstr(fault.second)) << fault.first;
  }
}

TEST(Model, TheScaleIsFreeUnlessTheCallerHoldsAVariance) {
  EXPECT_TRUE(
      model_of("se(variance ~ 2) + linear * rq", "gaussian.noise_variance = 0").free_scale());
  EXPECT_FALSE(model_of("se(variance in [1, 2])").free_scale());
  EXPECT_FALSE(model_of("se", "gaussian.noise_variance = 1").free_scale());
  EXPECT_FALSE(model_of("se(variance ~ 1) * rq(variance ~ 2)").free_scale());
  EXPECT_FALSE(model_of("polynomial(offset = 1)").free_scale());
}

}  // namespace
}  // namespace kriga::test
