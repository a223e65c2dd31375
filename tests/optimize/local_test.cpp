#include "optimize/local.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

using impl::Ending;
using impl::minimize;
using impl::Span;

std::optional<double> rosenbrock(ConstSpan x, Span gradient) {
  const double valley = x[1] - x[0] * x[0];
  gradient[0] = -400 * x[0] * valley - 2 * (1 - x[0]);
  gradient[1] = 200 * valley;
  return 100 * valley * valley + (1 - x[0]) * (1 - x[0]);
}

impl::Box square() { return {{-5, -5}, {5, 5}}; }

TEST(Local, FindsAMinimumInsideOrOnTheBox) {
  EXPECT_THAT(minimize(rosenbrock, {-1.2, 1}, square(), {1e-12, 1000}).x, near({1, 1}, 1e-4));
  const impl::Box left{{-5, -5}, {0.5, 5}};
  EXPECT_THAT(minimize(rosenbrock, {9, 9}, left, {1e-12, 1000}).x, near({0.5, 0.25}, 1e-4));
}

TEST(Local, BothSidesOfTheSwitchOfAlgorithmSolveABowl) {
  for (const Index size : {40, 41, 300}) {
    const Vector centre = uniform(size, 1);
    const auto bowl = [&](ConstSpan x, Span gradient) {
      double sum = 0;
      for (Index i = 0; i < size; ++i) {
        gradient[i] = static_cast<double>(i + 1) * (x[i] - centre[i]);
        sum += gradient[i] * (x[i] - centre[i]) / 2;
      }
      return sum;
    };
    const impl::Box box{Vector(size, -2), Vector(size, 2)};
    EXPECT_THAT(minimize(bowl, Vector(size), box, {1e-12, 1000}).x, near(centre, 1e-4)) << size;
  }
}

TEST(Local, BacksAwayFromWhereTheObjectiveIsUndefined) {
  const auto fenced = [](ConstSpan x, Span gradient) {
    gradient[0] = 100 * (x[0] - 0.2);
    return x[0] > 0.3 ? std::nan("") : 50 * std::pow(x[0] - 0.2, 2);
  };
  EXPECT_THAT(minimize(fenced, {0}, {{-5}, {5}}, {1e-10, 100}).x, near({0.2}, 1e-4));
  EXPECT_EQ(minimize(fenced, {1}, {{-5}, {5}}, {1e-10, 100}).value, HUGE_VAL);
}

TEST(Local, KeepsTheBestPointWhenItEndsEarly) {
  for (const Ending ending : {Ending::evaluation_limit, Ending::stopped}) {
    Vector seen;
    const auto counted = [&](ConstSpan x, Span gradient) -> std::optional<double> {
      if (ending == Ending::stopped && seen.size() == 9) return std::nullopt;
      return seen.emplace_back(rosenbrock(x, gradient).value_or(0));
    };
    const auto minimum =
        minimize(counted, {-1.2, 1}, square(), {1e-12, ending == Ending::stopped ? 99 : 9});
    EXPECT_EQ(minimum.ending, ending);
    EXPECT_EQ(seen.size(), 9);
    EXPECT_EQ(minimum.value, std::ranges::min(seen));
  }
}

TEST(Local, CarriesAnExceptionOut) {
  int calls = 0;
  const auto throwing = [&](ConstSpan x, Span gradient) {
    impl::require(++calls < 4, "enough");
    return rosenbrock(x, gradient);
  };
  EXPECT_EQ(message_of([&] { minimize(throwing, {-1.2, 1}, square(), {1e-9, 99}); }), "enough");
  EXPECT_EQ(calls, 4);
}

}  // namespace
}  // namespace kriga::test
