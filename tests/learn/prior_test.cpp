#include "learn/prior.hpp"

#include "model/model.hpp"
#include "support/labels.hpp"

namespace kriga::test {
namespace {

TEST(Prior, IsTheDocumentedDensityWithItsGradient) {
  const Sample sample = labelled_sample(9, 2, 1);
  const impl::Model model({"rq(alpha in [1, 2])", "zero", "probit"},
                          impl::copy_data(sample.x.data(), 9, 2, sample.y.data(), nullptr));
  const impl::Prior prior(model);
  Vector theta = model.parameters().start();
  for (std::size_t i = 0; const double u : {2.0, 1.6, 0.8, 0.1}) theta.at(i++) *= std::exp(u);
  theta[1] *= 2;
  theta[2] *= 2;
  Vector gradient(theta.size());
  EXPECT_NEAR(prior.log_density(theta, gradient), -2 * std::log(2) - (1 + 2) / 2.0, 1e-12);
  const auto density = [&](const Vector& at) { return prior.log_density(at, {}); };
  EXPECT_THAT(gradient, near(differences(density, theta), 1e-8));
}

TEST(Prior, KeepsManyIdleInputsFromFittingTheNoise) {
  const Sample sample = labelled_sample(80, 25, 1);
  const auto loss = [&](const char* learn) {
    const Gp gp = Gp::fit(sample.data(), Options().set("likelihood", "probit").set("learn", learn));
    const Vector each = gp.log_density(labelled_sample(500, 25, 2).data());
    return -std::reduce(each.begin(), each.end()) / 500;
  };
  EXPECT_LT(loss("auto"), std::min(loss("ml"), std::log(2)));
}

}  // namespace
}  // namespace kriga::test
