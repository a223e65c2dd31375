#include "core/options.hpp"

#include "learn/fit.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Options, ReadsNamesAndValuesAsPeopleTypeThem) {
  impl::Options options(impl::gp_options());
  options.set(" Ml.Objective", " Leave_One_Out\r\n");
  options.set("THREADS", " 3 ");
  options.set("ml.tolerance", "1E-5");
  options.set("ml.starts", 7.0);
  options.set("seed", Index{INT64_MAX});
  EXPECT_EQ(options.get<std::string>("ml.objective"), "leave_one_out");
  EXPECT_EQ(options.get<Index>("threads"), 3);
  EXPECT_EQ(options.get<double>("ml.tolerance"), 1e-5);
  EXPECT_EQ(options.get<Index>("ml.starts"), 7);
  EXPECT_EQ(options.get<Index>("seed"), INT64_MAX);
}

TEST(Options, ARefusedValueNamesTheCauseAndChangesNothing) {
  impl::Options options(impl::gp_options());
  const auto refusal = [&](const char* name, auto value) {
    return message_of([&] { options.set(name, value); });
  };
  EXPECT_THAT(refusal("treads", 1.0), HasSubstr("unknown option 'treads'; did you mean 'threads'"));
  EXPECT_THAT(refusal("threads", -1.0), HasSubstr("an integer from 0 to 1024, not -1"));
  EXPECT_THAT(refusal("threads", 1.5), HasSubstr("not 1.5"));
  EXPECT_THAT(refusal("threads", "1 2"), HasSubstr("not '1 2'"));
  EXPECT_THAT(refusal("seed", 1e300), HasSubstr("any integer"));
  EXPECT_THAT(refusal("ml.tolerance", std::nan("")), HasSubstr("not nan"));
  EXPECT_THAT(refusal("ml.start", Vector{1, HUGE_VAL}), HasSubstr("inf (entry 1)"));
  EXPECT_THAT(refusal("learn", "lm"), HasSubstr("did you mean 'ml'"));
  EXPECT_THAT(refusal("kernel", 1.0), HasSubstr("takes a formula"));
  EXPECT_THAT(refusal("kernel", "se +"), HasSubstr("found the end"));
  EXPECT_EQ(options.get<Index>("threads"), 0);
  EXPECT_EQ(options.get<std::string>("kernel"), "matern52");
}

}  // namespace
}  // namespace kriga::test
