#include "numerics/blas.hpp"
#include "support/reference.hpp"

namespace kriga::test {
namespace {

// Refits the textbook's model for each reading. The free mean's broad prior is one more kernel.
double textbook_risk(const Sample& sample, ConstSpan theta, bool left_out,
                     const Covariance& trend) {
  const auto k = [&](ConstSpan a, ConstSpan b) {
    return theta[0] * std::exp(-std::pow(Real{a[0] - b[0]} / theta[1], 2) / 2) + trend(a, b);
  };
  double sum = 0;
  for (Index i = 0; i < sample.size(); ++i) {
    const Reference gp(k, left_out ? sample.without(i) : sample, theta[2]);
    sum += std::pow(sample.y[i] - gp.mean(sample.point(i)), 2) +
           gp.covariance(sample.point(i), sample.point(i));
  }
  return sum / static_cast<double>(sample.size());
}

double mean_square(const Vector& values) {
  return impl::dot(values, values) / static_cast<double>(values.size());
}

// Even noise shares a reduction among the nodes of each lengthscale; uneven noise cannot.
TEST(Risk, EqualsRefittingForEachReading) {
  for (const Vector& noise : {Vector(), Vector(9, 0.05), uniform(9, 2, 0, 0.1)}) {
    Sample sample = smooth_sample(9, 1, 1);
    sample.noise = noise;
    const Real slope_variance = 1e6 * mean_square(sample.y) / mean_square(sample.x);
    for (const bool left_out : {false, true}) {
      Options options;
      options.set("kernel", "se(variance in [0.5, 2], lengthscale in [0.2, 1])")
          .set("mean", "zero + linear");
      options.set("likelihood", "gaussian(noise_variance in [0.01, 1])").set("bpo.loss", "squared");
      options.set("bpo.validation", left_out ? "leave_one_out" : "in_sample");
      const Report report =
          Gp::fit(sample.data(), options.set("bpo.grid", 4).set("bpo.resolution", 1)).report();
      const Vector nodes = report.list("bpo.nodes");
      Vector expected;
      for (std::size_t i = 0; i < 64; ++i) {
        expected.push_back(
            textbook_risk(sample, ConstSpan(nodes).subspan(3 * i, 3), left_out,
                          [&](ConstSpan a, ConstSpan b) { return slope_variance * a[0] * b[0]; }));
      }
      EXPECT_THAT(report.list("bpo.risks"), near(expected, 1e-9));
    }
  }
}

}  // namespace
}  // namespace kriga::test
