#include "support/support.hpp"

namespace kriga::test {
namespace {

// Calls a C function, and gives its status and message.
template <class Function, class... Arguments>
std::pair<kriga_status, std::string> outcome(Function function, Arguments... arguments) {
  kriga_error* error = nullptr;
  const kriga_status status = function(arguments..., &error);
  EXPECT_EQ(status == KRIGA_OK, error == nullptr);
  EXPECT_EQ(status, function(arguments..., nullptr));
  std::pair result(status, std::string(kriga_error_message(error)));
  kriga_error_free(error);
  return result;
}

auto fails(kriga_status status, const std::string& cause) {
  return ::testing::Pair(status, HasSubstr(cause));
}
auto invalid(const std::string& cause) { return fails(KRIGA_INVALID_ARGUMENT, cause); }

class Errors : public ::testing::Test {
 protected:
  void TearDown() override {
    EXPECT_THAT(out, ::testing::Each(42));
    EXPECT_EQ(new_data, nullptr);
    EXPECT_EQ(new_gp, nullptr);
  }

  Sample sample = smooth_sample(3, 2, 1);
  Data data = sample.data();
  Gp model = Gp::fit(data);
  const kriga_gp* gp = model.handle();
  double* x = sample.x.data();
  double* y = sample.y.data();
  Vector out = Vector(9, 42);
  double* o = out.data();
  kriga_data* new_data = nullptr;
  kriga_gp* new_gp = nullptr;
};

TEST_F(Errors, NullIsNamed) {
  EXPECT_THAT(outcome(kriga_data_new, nullptr, 3, 2, y, nullptr, &new_data), invalid("x is NULL"));
  EXPECT_THAT(outcome(kriga_data_new, x, 3, 2, nullptr, nullptr, &new_data), invalid("y is NULL"));
  EXPECT_THAT(outcome(kriga_data_new, x, 3, 2, y, nullptr, nullptr), invalid("out is NULL"));
  EXPECT_THAT(outcome(kriga_gp_fit, nullptr, nullptr, nullptr, nullptr, &new_gp),
              invalid("data is NULL"));
  EXPECT_THAT(outcome(kriga_gp_predict_latent, nullptr, x, 3, 2, o, o), invalid("gp is NULL"));
  EXPECT_THAT(outcome(kriga_gp_predict_joint, gp, nullptr, 3, 2, o, o), invalid("x is NULL"));
  EXPECT_THAT(outcome(kriga_gp_log_density, gp, nullptr, o), invalid("data is NULL"));
  EXPECT_THAT(outcome(kriga_gp_log_evidence, gp, nullptr, 4, o, o), invalid("theta is NULL"));
  EXPECT_THAT(outcome(kriga_gp_leave_one_out, nullptr, o, o, o), invalid("gp is NULL"));
  EXPECT_THAT(outcome(kriga_options_set_int, nullptr, "seed", 1), invalid("options is NULL"));
  EXPECT_THAT(outcome(kriga_report_get_double, nullptr, "n", o), invalid("report is NULL"));
  kriga_options_free(nullptr);
  kriga_data_free(nullptr);
  kriga_gp_free(nullptr);
  kriga_report_free(nullptr);
}

TEST_F(Errors, NullOutputsAreSkipped) {
  const auto fine = fails(KRIGA_OK, "no error");
  const Vector theta = model.report().list("theta");
  EXPECT_THAT(outcome(kriga_gp_predict_gradients, gp, x, 3, 2, nullptr, nullptr, nullptr, nullptr),
              fine);
  EXPECT_THAT(outcome(kriga_gp_predict_joint, gp, x, 3, 2, nullptr, nullptr), fine);
  EXPECT_THAT(outcome(kriga_gp_predict_quantile, gp, x, 3, 2, 0.5, nullptr), fine);
  EXPECT_THAT(outcome(kriga_gp_sample_latent, gp, x, 3, 2, 1, 0, nullptr), fine);
  EXPECT_THAT(outcome(kriga_gp_log_density, gp, data.handle(), nullptr), fine);
  EXPECT_THAT(outcome(kriga_gp_log_evidence, gp, theta.data(), 4, nullptr, nullptr), fine);
  EXPECT_THAT(outcome(kriga_gp_predict_latent, gp, nullptr, 0, 2, o, o), fine);
  Vector slopes(6);
  EXPECT_THAT(
      outcome(kriga_gp_predict_gradients, gp, x, 3, 2, nullptr, nullptr, nullptr, slopes.data()),
      fine);
  EXPECT_EQ(slopes, model.predict_gradients({sample.x, 2}).variance_gradient);
}

TEST_F(Errors, BadValuesAreNamedByIndex) {
  const Vector noise{0, -0.5, 0};
  EXPECT_THAT(outcome(kriga_data_new, x, 3, 2, y, noise.data(), &new_data),
              invalid("noise_variance[1] is -0.5"));
  y[2] = -HUGE_VAL;
  EXPECT_THAT(outcome(kriga_data_new, x, 3, 2, y, nullptr, &new_data), invalid("y[2] is -inf"));
  y[2] = 1e200;
  EXPECT_THAT(outcome(kriga_data_new, x, 3, 2, y, nullptr, &new_data),
              invalid("beyond the limit of 1e+100"));
  x[5] = std::nan("");
  EXPECT_THAT(outcome(kriga_data_new, x, 3, 2, y, nullptr, &new_data),
              invalid("row 2, column 1 is NaN"));
  EXPECT_THAT(outcome(kriga_gp_predict_latent, gp, x, 3, 2, o, o),
              invalid("row 2, column 1 is NaN"));
  for (const double level : {0.0, 1.0, 95.0, std::nan("")}) {
    EXPECT_THAT(outcome(kriga_gp_predict_quantile, gp, x, 1, 2, level, o),
                invalid("between 0 and 1"));
  }
  const Vector theta{1, 1, 1, -2};
  EXPECT_THAT(outcome(kriga_gp_log_evidence, gp, theta.data(), 4, o, o),
              invalid("theta[3]: gaussian.noise_variance cannot be negative"));
}

TEST_F(Errors, WrongSizesAreNamed) {
  EXPECT_THAT(outcome(kriga_data_new, x, -1, 2, y, nullptr, &new_data), invalid("points is -1"));
  EXPECT_THAT(outcome(kriga_data_new, x, 3, 0, y, nullptr, &new_data), invalid("d is 0"));
  EXPECT_THAT(outcome(kriga_gp_predict_observed, gp, x, 3, 7, o, o),
              invalid("d is 7, but the model was fitted to points with 2"));
  EXPECT_THAT(outcome(kriga_gp_log_density, gp, smooth_sample(2, 1, 1).data().handle(), o),
              invalid("d is 1"));
  EXPECT_THAT(outcome(kriga_gp_log_evidence, gp, x, 3, o, o),
              invalid("theta has 3 entries, but the model has 4"));
  EXPECT_THAT(outcome(kriga_gp_sample_latent, gp, x, 3, 2, -1, 0, o), invalid("count is -1"));
}

TEST_F(Errors, SizesThatCannotFitAreRefusedBeforeAnyWork) {
  const auto too_big = fails(KRIGA_OUT_OF_MEMORY, "GB of memory");
  EXPECT_THAT(outcome(kriga_data_new, x, INT64_MAX, 2, y, nullptr, &new_data), too_big);
  EXPECT_THAT(outcome(kriga_gp_predict_latent, gp, x, INT64_MAX / 2, 2, o, o), too_big);
  EXPECT_THAT(outcome(kriga_gp_sample_latent, gp, x, 3, 2, INT64_MAX, 0, o), too_big);
  const Sample millions{Vector(4'000'000), 2, Vector(2'000'000)};
  EXPECT_THAT(outcome(kriga_gp_fit, millions.data().handle(), nullptr, nullptr, nullptr, &new_gp),
              fails(KRIGA_OUT_OF_MEMORY, "2000000 points needs 16000 GB"));
  EXPECT_THAT(outcome(kriga_gp_predict_joint, gp, millions.x.data(), 2'000'000, 2, o, o), too_big);
}

TEST_F(Errors, UnknownNamesOfferTheNearest) {
  kriga_options* options = nullptr;
  kriga_report* report = nullptr;
  EXPECT_THAT(outcome(kriga_options_new, "gpr", &options), fails(KRIGA_UNKNOWN_NAME, "mean 'gp'"));
  ASSERT_EQ(kriga_options_new("gp", &options, nullptr), KRIGA_OK);
  ASSERT_EQ(kriga_gp_report(gp, &report, nullptr), KRIGA_OK);
  EXPECT_THAT(outcome(kriga_options_set_string, options, "kernal", "se"),
              fails(KRIGA_UNKNOWN_NAME, "mean 'kernel'"));
  EXPECT_THAT(outcome(kriga_options_set_string, options, "kernel", "es"),
              fails(KRIGA_INVALID_FORMULA, "mean 'se'"));
  EXPECT_THAT(outcome(kriga_options_set_string, options, "kernel", nullptr),
              invalid("value is NULL"));
  EXPECT_THAT(outcome(kriga_report_get_double, report, "evidence", o),
              fails(KRIGA_UNKNOWN_NAME, "mean 'log_evidence'"));
  EXPECT_THAT(outcome(kriga_report_get_double, report, "kernel", o), invalid("is text"));
  EXPECT_THAT(outcome(kriga_report_get_double, report, "theta", o), invalid("a list of 4"));
  EXPECT_THAT(outcome(kriga_report_get_doubles, report, "theta", o, 3, nullptr),
              invalid("capacity is 3"));
  kriga_report_free(report);
  kriga_options_free(options);
}

TEST_F(Errors, TheCallbackCanAbort) {
  const kriga_progress_fn abort = [](const kriga_report*, void*) -> int32_t { return KRIGA_ABORT; };
  EXPECT_THAT(outcome(kriga_gp_fit, data.handle(), nullptr, abort, nullptr, &new_gp),
              fails(KRIGA_ABORTED, "callback"));
}

TEST_F(Errors, ANameFromElsewhereIsToldWhereItBelongs) {
  EXPECT_THAT(message_of([] { Options().set("criterion", "entropy"); }),
              HasSubstr("the scope 'select' has it"));
  EXPECT_THAT(message_of([] { Options().set("kernel", "RBF"); }), HasSubstr("it is called 'se'"));
  EXPECT_THAT(message_of([] { Points(Vector(3), 2); }), HasSubstr("not whole rows of 2"));
}

}  // namespace
}  // namespace kriga::test
