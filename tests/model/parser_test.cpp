#include "model/kernel_builder.hpp"
#include "model/model.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

std::string refusal(const std::string& kernel) {
  return message_of([&] { impl::parse_kernel(kernel); });
}

std::string repeated(const std::string& piece, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += piece;
  return text;
}

TEST(Parser, PointsAtThePlaceAndOffersTheNearestName) {
  EXPECT_THAT(
      refusal("se + matren52 * rq"),
      AllOf(
          HasSubstr("kernel, at character 6: unknown kernel 'matren52'; did you mean 'matern52'?"),
          ::testing::EndsWith("\n  se + matren52 * rq\n       ^")));
  EXPECT_THAT(refusal("se(lenghtscale = 1)"),
              AllOf(HasSubstr("character 4"), HasSubstr("mean 'lengthscale'")));
}

TEST(Parser, NamesEachFault) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"", "expected the name of a kernel, found the end"},
      {"se rq", "expected '+', '*' or the end, found 'r'"},
      {"(se + rq", "expected '+', '*' or ')'"},
      {"se[]", "a column number"},
      {"se[-1]", "a column number"},
      {"se[99999999999999999999]", "a column number"},
      {"se[1, 1]", "column 1 is named twice"},
      {"constant[0]", "constant takes no columns"},
      {"se(variance = )", "expected a finite number"},
      {"se(variance = nan)", "expected a finite number"},
      {"se(variance = 1e999)", "no number that a double can hold"},
      {"se(variance = 1,5)", "expected the name of a parameter, found '5'"},
      {"se(variance = \u22121)", "not printable ASCII"},
      {"se(variance = 1, variance = 2)", "variance is set twice"},
      {"se(variance = 1 in [0.1, 2])", "a fixed value has no bounds"},
      {"se(variance in [2, 1])", "reversed"},
      {"se(variance in [1])", "bounds are two numbers"},
      {"se(period = 1)", "unknown se parameter 'period'"},
  };
  for (const auto& [formula, cause] : faults)
    EXPECT_THAT(refusal(formula), HasSubstr(cause)) << formula;
  EXPECT_THAT(message_of([] { impl::parse_likelihood("gaussian(noise = 1)"); }),
              HasSubstr("mean 'noise_variance'"));
  EXPECT_THAT(message_of([] { impl::parse_likelihood("gaussian + gaussian"); }),
              HasSubstr("one term"));
}

TEST(Parser, ASpaceMaySplitANameFromItsNumber) {
  EXPECT_EQ(impl::parse_kernel("Matern 52").terms[0].name, "matern52");
}

TEST(Parser, StopsAtItsLimits) {
  EXPECT_EQ(refusal(repeated("(", 32) + "se" + repeated(")", 32)), "(no error)");
  EXPECT_THAT(refusal(repeated("(", 100'000)), HasSubstr("deeper than the limit of 32"));
  EXPECT_EQ(refusal(repeated("se + ", 999) + "se"), "(no error)");
  EXPECT_THAT(refusal(repeated("se + ", 1000) + "se"), HasSubstr("limit of 1000"));
  EXPECT_THAT(refusal(repeated(" ", 1'000'001)), HasSubstr("longer than the limit"));
}

TEST(Parser, ProductsBindTighterThanSums) {
  using enum impl::Expression::Kind;
  const impl::Expression loose = impl::parse_kernel("se + rq * periodic").root;
  EXPECT_EQ(std::pair(loose.kind, loose.operands[1].kind), std::pair(sum, product));
  const impl::Expression tight = impl::parse_kernel("(se + rq) * periodic").root;
  EXPECT_EQ(std::pair(tight.kind, tight.operands[0].kind), std::pair(product, sum));
}

TEST(Parser, AnyOneEditGivesAModelOrAFormulaError) {
  const std::string valid =
      "(se[0](lengthscale ~ 3 in [0.1, 50] uniform) + rq) * periodic(period = [1, 2])";
  const Sample sample = smooth_sample(5, 2, 1);
  const impl::Data data = impl::copy_data(sample.x.data(), 5, 2, sample.y.data(), nullptr);
  for (std::size_t i = 0; i < valid.size(); ++i) {
    for (const std::string edit : {"", "(", "]", "0", "-", ",", "e9", "=", "\xff"}) {
      const std::string edited = std::string(valid).replace(i, 1, edit);
      try {
        EXPECT_GT(impl::Model({edited, "zero", "gaussian"}, data).parameters().size(), 0);
      } catch (const impl::Error& error) {
        EXPECT_EQ(error.cause(), impl::Cause::invalid_formula) << edited;
      }
    }
  }
}

}  // namespace
}  // namespace kriga::test
