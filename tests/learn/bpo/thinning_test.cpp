#include "support/paper.hpp"
#include "support/reference.hpp"

namespace kriga::test {
namespace {

TEST(Thinning, PredictsAsAllTheNodesDo) {
  Options options = paper_options(0.3);
  options.set("bpo.validation", "leave_one_out").set("bpo.resolution", 500);
  const Gp gp = Gp::fit(seven_points.data(), options);
  const Vector nodes = gp.report().list("bpo.nodes");
  const Vector at = uniform(20, 1, -1, 8);
  Vector mean(20);
  Vector variance(20);
  for (std::size_t i = 0; const double weight : gp.report().list("bpo.weights")) {
    const auto k = [&](ConstSpan a, ConstSpan b) {
      return std::exp(-nodes[3 * i + 1] * std::pow(a[0] - b[0], 2) / 2);
    };
    const Reference one(k, seven_points, nodes[3 * i + 2]);
    for (int j = 0; j < 20; ++j) {
      const ConstSpan x(&at[j], 1);
      mean[j] += weight * one.mean(x);
      variance[j] += weight * (one.covariance(x, x) + std::pow(one.mean(x), 2));
    }
    ++i;
  }
  for (int j = 0; j < 20; ++j) variance[j] -= mean[j] * mean[j];
  EXPECT_EQ(gp.report().number("components"), 32);
  EXPECT_THAT(gp.predict_latent({at, 1}).mean, near(mean, 0.005));
  EXPECT_THAT(gp.predict_latent({at, 1}).variance, near(variance, 0.008));
}

}  // namespace
}  // namespace kriga::test
