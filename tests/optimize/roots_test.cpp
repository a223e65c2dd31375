#include "optimize/roots.hpp"

#include "numerics/random.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Roots, AJumpIsBracketedTightly) {
  const impl::Function step = [](double x) { return x < -1234.5 ? 7.0 : -1.0; };
  const impl::Bracket found =
      narrow(step, impl::bracket_root(step, 0, 1e-3).value_or(impl::Bracket{}), 1e-14);
  EXPECT_THAT((Vector{step(found.low), step(found.high), found.high - found.low}),
              near({7, -1, 0}, 1e-10));
  EXPECT_FALSE(impl::bracket_root([](double) { return 1.0; }, 0, 1).has_value());
}

TEST(Roots, NoiseIsAveragedAway) {
  impl::Random random(1, impl::Purpose::dual, 0);
  const impl::NoisyFunction f = [&](double x, Index draws) {
    return std::tanh(2 - x + random.normal() / std::sqrt(draws));
  };
  EXPECT_NEAR(probabilistic_bisection(f, impl::Bracket{-5, 20}), 2, 0.02);
  EXPECT_NEAR(stochastic_ascent(f, impl::Bracket{-5, 20}), 2, 0.01);
}

}  // namespace
}  // namespace kriga::test
