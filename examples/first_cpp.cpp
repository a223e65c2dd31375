#include <cmath>
#include <cstdio>
#include <kriga/kriga.hpp>
#include <vector>

int main() try {
  const std::vector<double> x{0, 1, 2, 3, 4, 5, 6};
  const std::vector<double> y{0.00, 0.84, 0.91, 0.14, -0.76, -0.96, -0.28};
  const std::vector<double> at{2.5};
  const auto gp = kriga::Gp::fit({{x, 1}, y}, kriga::Options().set("kernel", "se"));
  const auto [mean, variance] = gp.predict_latent({at, 1});
  std::printf("f(2.5) = %.2f +- %.3f\n", mean[0], std::sqrt(variance[0]));
  std::printf("%s\n", gp.report().text("kernel").c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
