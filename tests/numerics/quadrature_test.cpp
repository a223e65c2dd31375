#include "numerics/quadrature.hpp"

#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Quadrature, GivesTheMomentsOfANormal) {
  for (const Index order : {1, 2, 7, 32, 200}) {
    const impl::Quadrature rule = impl::gauss_hermite(order);
    double moment = 1;  // (power − 1)!!
    for (Index power = 0; power < std::min<Index>(2 * order, 30); power += 2) {
      double sum = 0;
      for (Index k = 0; k < order; ++k) sum += rule.weights[k] * std::pow(rule.points[k], power);
      EXPECT_NEAR(sum / moment, 1, 1e-12) << order << " " << power;
      moment *= static_cast<double>(power + 1);
    }
  }
}

}  // namespace
}  // namespace kriga::test
