#include <set>

#include "support/design.hpp"
#include "support/labels.hpp"

namespace kriga::test {
namespace {

TEST(Select, PicksThatCannotBeMadeAreMarked) {
  const Field field{smooth_sample(3, 2, 1), uniform(4, 2)};
  Indices indices(4, 9);
  Vector gains(4, 9);
  kriga_report* report = nullptr;
  ASSERT_EQ(kriga_gp_select(field.gp().handle(), field.sites.data(), 2, 2, 4, nullptr, nullptr,
                            nullptr, indices.data(), gains.data(), &report, nullptr),
            KRIGA_OK);
  kriga_report_free(report);
  EXPECT_THAT(indices, ::testing::UnorderedElementsAre(0, 1, -1, -1));
  EXPECT_THAT(gains, ElementsAre(::testing::Gt(0), ::testing::Gt(0), 0, 0));
  EXPECT_EQ(field.gp().select(field.points(), 4).report.text("ending"), "exhausted");
  EXPECT_EQ(field.gp().select({Vector(), 2}, 4).report.text("ending"), "exhausted");
  EXPECT_EQ(field.gp().select(field.points(), 0).report.text("ending"), "count");
}

TEST(Select, ExactReadingsNeverRepeatASiteWhileOthersRemain) {
  Field field{smooth_sample(4, 2, 1, 0), uniform(50, 2), 0};
  for (const Vector& more : {field.sites, field.data.x})
    field.sites.insert(field.sites.end(), more.begin(), more.end());
  for (const char* criterion : {"entropy", "integrated_variance", "mutual_information"}) {
    const Selection found = field.gp().select(field.points(), 54, by(criterion));
    std::set<Index> sites;
    for (const Index i : std::span(found.indices).first(25)) sites.insert(i < 50 ? i % 25 : 0);
    EXPECT_EQ(sites.size(), 25) << criterion;
    EXPECT_EQ(found.indices.size(), 54);
    EXPECT_TRUE(std::isfinite(sum(found.gains)));
  }
}

// 130 readings by 130,000 candidates is more than a selection keeps.
TEST(Select, GainsDoNotDependOnWhatIsKept) {
  const Gp gp =
      Gp::fit(smooth_sample(130, 2, 1).data(),
              fixed("matern32(variance = 1, lengthscale = 0.3)", 0.01).set("mean", "linear"));
  const Vector sites = uniform(80, 2);
  const auto gains = [&](int copies) {
    Vector x;
    for (int k = 0; k < copies; ++k) x.insert(x.end(), sites.begin(), sites.end());
    return gp.select({x, 2}, 4, by("entropy")).gains;
  };
  EXPECT_THAT(gains(3250), near(gains(4), 1e-9));
}

TEST(Select, TheNoiseOfNewReadingsCanBeStated) {
  const Field field{{{}, 2, {}}, {0, 0}};
  EXPECT_NEAR(field.gp().score(field.points(), by("entropy").set("noise_variance", 2))[0],
              std::log(2) / 2, 1e-15);
}

TEST(Select, BadRequestsAreRefusedByName) {
  const Field field{smooth_sample(3, 2, 1), uniform(6, 2)};
  const Gp gp = field.gp();
  const auto refusal = [&](const Options& options) {
    return message_of([&] { (void)gp.select(field.points(), 2, options); });
  };
  EXPECT_THAT(refusal(by("entropy").set("costs", Vector{1, 0, 1})), HasSubstr("costs[1] is 0"));
  EXPECT_THAT(refusal(by("entropy").set("costs", Vector{1, 1})), HasSubstr("2 numbers for 3"));
  EXPECT_THAT(refusal(by("entropy").set("planned", Vector{1})), HasSubstr("whole rows"));
  EXPECT_THAT(refusal(by("entropy").set("targets", field.sites)), HasSubstr("not for entropy"));
  EXPECT_THAT(refusal(by("auto").set("threshold", 1)), HasSubstr("straddle"));
  EXPECT_THAT(refusal(by("auto").set("target_weights", Vector(3))), HasSubstr("all zeros"));
  EXPECT_THAT(refusal(by("auto").set("target_weights", Vector{1, 1, -1})), HasSubstr("weights[2]"));
  EXPECT_THAT(refusal(by("straddle")), HasSubstr("threshold"));
  EXPECT_THAT(refusal(by("disagreement")), HasSubstr("mixture"));
  EXPECT_THAT(refusal(by("bald")), HasSubstr("for classifiers"));
  EXPECT_THAT(refusal(Options(" GP ")), HasSubstr("scope 'gp'"));
  EXPECT_THAT(message_of([&] { Gp::fit(field.data.data(), by("auto")); }),
              HasSubstr("scope 'select'"));
  EXPECT_THAT(message_of([&] { (void)gp.select(field.points(), -1); }), HasSubstr("count is -1"));
  EXPECT_THAT(message_of([&] { (void)gp.select({field.sites, 3}, 1); }), HasSubstr("d is 3"));
  EXPECT_THAT(message_of([&] { (void)gp.select({Vector{0, 0, 1, std::nan("")}, 2}, 1); }),
              HasSubstr("candidates at row 1, column 1 is NaN"));
  const Gp classifier = Gp::fit(labelled_sample(5, 2, 1).data(), methods[0].options("se"));
  EXPECT_THAT(message_of([&] { (void)classifier.score(field.points(), by("entropy")); }),
              HasSubstr("use epig"));
}

TEST(Select, WhatCannotFitInMemoryIsRefusedAtOnce) {
  const Field field{{{}, 2, {}}, Vector(4'000'000)};
  for (const char* criterion : regression_criteria) {
    const Index count = criterion == std::string("entropy") ? 1'000'000 : 1;
    EXPECT_THAT(message_of([&] { (void)field.gp().select(field.points(), count, by(criterion)); }),
                AllOf(HasSubstr(criterion), HasSubstr("GB of memory")));
  }
}

}  // namespace
}  // namespace kriga::test
