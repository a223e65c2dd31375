#include "support/support.hpp"

namespace kriga::test {
namespace {

Vector everything(const Sample& sample, Options& options, int threads) {
  const Gp gp = Gp::fit(sample.data(), options.set("threads", threads));
  const Vector x = uniform(700 * sample.d, 2);
  const Points at{x, sample.d};
  const Gradients gradients = gp.predict_gradients(at);
  Vector all = gp.report().list("theta");
  for (const Vector& part : {gp.log_evidence(all).gradient, gradients.mean, gradients.variance,
                             gradients.variance_gradient, gp.leave_one_out().variance,
                             gp.remove(std::vector<std::int64_t>{0, 7}).predict_latent(at).variance,
                             gp.predict_joint(at).covariance, gp.sample_latent(at, 200, 1),
                             Vector{gp.report().number("evaluations")}}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

TEST(Threads, ChangeNoBitOfAnyResult) {
  for (const auto& [n, objective] :
       {std::pair{80, "evidence"}, {1030, "evidence"}, {610, "leave_one_out"}}) {
    const Sample sample = smooth_sample(n, 3, 1);
    Options options;
    options.set("ml.objective", objective).set("ml.max_evaluations", 8);
    const Vector serial = everything(sample, options, 1);
    for (const int threads : {2, 5})
      EXPECT_TRUE(everything(sample, options, threads) == serial) << n << " " << threads;
  }
}

TEST(Threads, ChangeNoBitOfAMixture) {
  for (const Index d : {1, 3}) {  // a grid, and the sampler
    const Sample sample = smooth_sample(40, d, 1);
    Options options;
    options.set("bpo.components", 4);
    EXPECT_TRUE(everything(sample, options, 3) == everything(sample, options, 1)) << d;
  }
}

}  // namespace
}  // namespace kriga::test
