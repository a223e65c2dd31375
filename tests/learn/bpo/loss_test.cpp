#include "learn/bpo/loss.hpp"

#include <numbers>

#include "support/support.hpp"

namespace kriga::test {
namespace {

using impl::Loss;
using impl::Marginal;

double risk_at(const Loss& loss, Marginal at) { return loss.risk({&at, 1}, Vector{2}); }

TEST(Loss, ClosedFormsEqualTheirIntegrals) {
  const std::vector<std::pair<const char*, double (*)(double)>> losses{
      {"squared", [](double r) { return r * r; }},
      {"absolute", [](double r) { return std::abs(r); }},
      {"truncated_squared", [](double r) { return std::min(r * r, 0.49); }},
      {"zero_one", [](double r) { return std::abs(r) > 0.7 ? 1.0 : 0.0; }}};
  for (const auto& [name, of] : losses) {
    for (const auto& [miss, sd] :
         {std::pair{0.3, 0.5}, {-1.1, 0.2}, {0.0, 2.0}, {-0.4, 0.0}, {9.0, 0.0}}) {
      double integral = 0;
      for (int k = -80'000; k < 80'000; ++k) {
        const double z = (k + 0.5) * 1e-4;
        integral +=
            1e-4 * of(miss + sd * z) * std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
      }
      EXPECT_NEAR(risk_at({name, 0.7}, {miss, sd * sd, 5}), integral, 1e-6) << name << " " << miss;
    }
  }
}

TEST(Loss, TheLogLossIncludesTheNoise) {
  EXPECT_NEAR(risk_at({"log", 1}, {1, 3, 1}), 0.125 + std::log(8 * std::numbers::pi) / 2, 1e-14);
}

// E y eᶠ = y exp(μ + s²/2)
TEST(Loss, ACallbackIsIntegratedOverF) {
  const Loss loss(
      [](ConstSpan f, ConstSpan y, impl::Span out) {
        for (std::size_t k = 0; k < f.size(); ++k) out[k] = y[k] * std::exp(f[k]);
      },
      20);
  EXPECT_NEAR(risk_at(loss, {0.5, 0.8, 5}), 2 * std::exp(1.5 + 0.4), 1e-12);
}

}  // namespace
}  // namespace kriga::test
