#include "loop/bandit/cells.hpp"

#include "model/model.hpp"
#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Cells, HoldTheWeightedMeanAndSquaresInAnyOrder) {
  const Vector y = normal(30, 1);
  const Vector times = uniform(30, 2, 0, 50);
  impl::Cells cells(20);
  double weight = 0;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < 30; ++i) {
    cells.add({0, {1}}, {times[i], y[i]});
    const double w = std::pow(0.5, (60 - times[i]) / 20);
    weight += w;
    sum += w * y[i];
    squares += w * y[i] * y[i];
  }
  cells.age_to(60);
  const impl::Tally& tally = cells.all.begin()->second;
  EXPECT_THAT((Vector{tally.weight, tally.mean, tally.squares}),
              near({weight, sum / weight, squares - sum * sum / weight}, 1e-12));
  cells.age_to(261);
  EXPECT_EQ(cells.size(), 0);
}

TEST(Cells, NeighboursJoinAtTheirCentreButLabelsAreNeverAveraged) {
  for (const auto& [kernel, joined] :
       {std::pair{"se(lengthscale = 5)", 0.75}, {"categorical(lengthscale = 5)", 1.0}}) {
    const impl::Model model({kernel, "zero", "gaussian"}, {impl::Matrix(0, 1), {}, {}});
    impl::Cells cells(HUGE_VAL);
    cells.add({0, {0}}, {0, 2, 1});
    cells.add({1, {1}}, {0, 6, 3});
    cells.add({2, {9}}, {0, 7, 3});
    cells.thin(2, model.kernel(), model.coefficients(model.parameters().start()), true);
    const auto& [locus, tally] = *cells.all.begin();
    EXPECT_THAT((Vector{locus.x[0], tally.mean, tally.weight, tally.squares}),
                ElementsAre(joined, 5, 4, 12));
  }
}

}  // namespace
}  // namespace kriga::test
