// As from_c.c, in C++.
#include <chrono>
#include <iostream>
#include <kriga/kriga.hpp>

namespace {

double least(const std::function<void()>& work) {
  std::chrono::duration<double> best(1e9);
  for (int i = 0; i < 20; ++i) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count();
}

}  // namespace

int main() try {
  std::vector<double> x(30'000);
  std::vector<double> y(300);
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = static_cast<double>(i * i % 1009) / 1009;
  for (std::size_t i = 0; i < y.size(); ++i)
    y[i] = x[3 * i] * x[3 * i + 1] + static_cast<double>(i % 7) / 70;
  const auto fit = [&](std::size_t n) {
    return kriga::Gp::fit({{std::span(x).first(3 * n), 3}, std::span(y).first(n)},
                          kriga::Options().set("learn", "ml"));
  };
  const kriga::Gp large = fit(300);
  const kriga::Gp small = fit(20);
  std::cout << least([&] { fit(300); }) << ' ' << least([&] { (void)large.predict_latent({x, 3}); })
            << ' ' << least([&] {
                        for (int i = 0; i < 1000; ++i)
                          (void)small.predict_latent({std::span(x).first(3), 3});
                      }) / 1000
            << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
