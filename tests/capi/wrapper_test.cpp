#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Wrapper, ChecksTheLengthsThatCCannot) {
  const Vector three{1, 2, 3};
  Vector two{1, 2};
  EXPECT_THAT(message_of([&] { Points(three, 2); }), HasSubstr("whole rows"));
  EXPECT_THAT(message_of([&] { Data({three, 1}, two); }), HasSubstr("y has 2 entries, not 3"));
  EXPECT_THAT(message_of([&] { Data({three, 1}, three, two); }), HasSubstr("noise_variance has 2"));
  const Gp gp = Gp::fit({{three, 1}, three});
  EXPECT_THAT(message_of([&] { gp.predict_latent({three, 1}, two, {}); }), HasSubstr("mean has 2"));
}

TEST(Wrapper, ErrorsCarryTheirStatus) {
  try {
    Options().set("kernel", "se +");
    FAIL();
  } catch (const Error& error) {
    EXPECT_EQ(error.status(), KRIGA_INVALID_FORMULA);
  }
}

TEST(Wrapper, ACallbacksExceptionReachesTheCaller) {
  const auto progress = [](const Report&) -> bool { throw std::runtime_error("mine"); };
  EXPECT_EQ(message_of([&] { Gp::fit(smooth_sample(100, 1, 1).data(), {}, progress); }), "mine");
}

TEST(Wrapper, HandlesOutliveWhatMadeThem) {
  const Report report = Gp::fit(smooth_sample(9, 2, 1).data()).report();
  EXPECT_EQ(report.number(" N "), 9);
  EXPECT_THAT(report.names(), ::testing::Contains("matern52.lengthscale[1]"));
}

}  // namespace
}  // namespace kriga::test
