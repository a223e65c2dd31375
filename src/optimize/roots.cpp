#include "optimize/roots.hpp"

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <vector>

namespace kriga::impl {

std::optional<Bracket> bracket_root(const Function& f, double start, double step) {
  const double side = f(start) >= 0 ? 1 : -1;
  step = std::max({step, 1e-15 * std::abs(start), 1e-300});
  while (step < 1e305) {
    const double next = start + side * step;
    if (side * f(next) <= 0) return Bracket{std::min(start, next), std::max(start, next)};
    start = next;
    step *= 2;
  }
  return std::nullopt;
}

Bracket narrow(const Function& f, Bracket bracket, double tolerance) {
  const auto snapped = [&](double x) {
    const double value = f(x);
    return std::abs(value) <= tolerance ? 0 : value;
  };
  const auto close = [&](double a, double b) { return b - a <= tolerance * std::abs(a); };
  std::uintmax_t steps = 400;
  const auto [low, high] =
      boost::math::tools::toms748_solve(snapped, bracket.low, bracket.high, close, steps);
  return {low, high};
}

double probabilistic_bisection(const NoisyFunction& f, Bracket bracket) {
  constexpr double trust = 0.75;  // the chance that a sign is right
  constexpr Index queries = 120;
  struct Piece {
    double low;
    double high;
    double mass;
  };
  std::vector<Piece> belief{{bracket.low, bracket.high, 1}};
  for (Index query = 1;; ++query) {
    auto piece = belief.begin();
    double wanted = 0.5;
    for (; wanted > piece->mass && piece + 1 != belief.end(); ++piece) wanted -= piece->mass;
    wanted = std::min(wanted, piece->mass);
    const double median = std::lerp(piece->low, piece->high, wanted / piece->mass);
    if (query > queries) return median;
    const Piece left{piece->low, median, wanted};
    *piece = {median, piece->high, piece->mass - wanted};
    const auto right = belief.insert(piece, left) + 1;
    // Signs grow less sure towards the root, so later queries take more draws.
    const double rightward = f(median, 64 * query) > 0 ? trust : 1 - trust;
    for (auto part = belief.begin(); part != belief.end(); ++part) {
      part->mass *= 2 * (part < right ? 1 - rightward : rightward);
    }
  }
}

// The step shrinks only when the sign changes (Kesten 1958), and the later iterates are averaged.
double stochastic_ascent(const NoisyFunction& f, Bracket bracket) {
  constexpr Index steps = 2000;
  constexpr Index draws = 256;
  double x = bracket.middle();
  double turns = 1;
  double last = 0;
  double mean = 0;
  for (Index step = 1 - steps; step <= steps; ++step) {
    const double slope = f(x, draws);
    if (slope * last < 0) ++turns;
    last = slope;
    x = std::clamp(x + (bracket.high - bracket.low) * slope / std::pow(turns, 0.8), bracket.low,
                   bracket.high);
    if (step > 0) mean += (x - mean) / static_cast<double>(step);
  }
  return mean;
}

}  // namespace kriga::impl
