// A posterior of two components, beside the textbook's version of each.
#pragma once

#include "posterior/conditioning.hpp"
#include "support/reference.hpp"

namespace kriga::test {

struct TwoComponents {
  Sample sample = smooth_sample(12, 1, 5);
  Vector weights{0.3, 0.7};
  std::vector<Vector> thetas{{1.5, 0.15, 0.01}, {0.6, 0.9, 0.2}};  // variance, lengthscale, noise
  impl::Posterior posterior;

  TwoComponents() {
    posterior.data = std::make_shared<const impl::Data>(
        impl::copy_data(sample.x.data(), sample.size(), 1, sample.y.data(), nullptr));
    posterior.model = std::make_shared<const impl::Model>(impl::Formulas{"se", "zero", "gaussian"},
                                                          *posterior.data);
    posterior.weights = weights;
    impl::condition_at(thetas, posterior);
  }

  // Σ w f(component, its noise variance), on these readings.
  template <class F>
  [[nodiscard]] double average(const F& f, const Sample& readings) const {
    double sum = 0;
    for (std::size_t c = 0; c < thetas.size(); ++c) {
      const auto k = [theta = thetas[c]](ConstSpan a, ConstSpan b) {
        return theta[0] * std::exp(-std::pow((a[0] - b[0]) / theta[1], 2) / 2);
      };
      sum += weights[c] * f(Reference(k, readings, thetas[c][2]), thetas[c][2]);
    }
    return sum;
  }

  [[nodiscard]] double mean(double x) const {
    return average([&](const Reference& gp, double) { return gp.mean({&x, 1}); }, sample);
  }

  [[nodiscard]] double covariance(double a, double b) const {
    const auto moment = [&](const Reference& gp, double) {
      return gp.covariance({&a, 1}, {&b, 1}) + gp.mean({&a, 1}) * gp.mean({&b, 1});
    };
    return average(moment, sample) - mean(a) * mean(b);
  }
};

}  // namespace kriga::test
