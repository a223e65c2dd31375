#include "posterior/noise_sweep.hpp"

#include "posterior/exact.hpp"
#include "posterior/precision.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(NoiseSweep, AgreesWithCholeskyAndDeclinesWhereRoundingMatters) {
  with_each_instruction_set([] {
    for (const Index n : {2, 9, 70}) {
      const Sample sample = smooth_sample(n, 2, 1);
      const impl::Data data = impl::copy_data(sample.x.data(), n, 2, sample.y.data(), nullptr);
      for (const char* mean : {"zero", "constant", "linear[0]", "linear"}) {
        const impl::Model model({"matern32", mean, "gaussian"}, data);
        impl::ExactInference exact(model, data, 1);
        exact.condition(Vector{3, 0.5, 0.8, 0.02});
        impl::Precision precision(n, model.mean().free_count());
        precision.compute(exact.component(), 1);

        impl::NoiseSweep sweep(model, data);
        sweep.reduce(Vector{1, 0.5, 0.8, 0});
        ASSERT_TRUE(sweep.try_condition(3, 0.02));
        EXPECT_THAT(sweep.alpha, near(exact.component().alpha, 1e-9));
        EXPECT_THAT(sweep.precision_diagonal, near(precision.diagonal(), 1e-9));
        EXPECT_NEAR(sweep.log_evidence, exact.component().log_evidence, 1e-9);
        EXPECT_FALSE(sweep.try_condition(3, 1e-14));
      }
    }
  });
}

}  // namespace
}  // namespace kriga::test
