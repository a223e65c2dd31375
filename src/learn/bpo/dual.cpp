#include "learn/bpo/dual.hpp"

#include <boost/random/discrete_distribution.hpp>

#include "core/error.hpp"
#include "numerics/random.hpp"
#include "numerics/weights.hpp"
#include "optimize/roots.hpp"

namespace kriga::impl {
namespace {

// Here ξ is counted from minus the least cost, so that a slight entropy weight keeps its digits.
class Dual {
 public:
  Dual(const Nodes& nodes, const Penalty& penalty)
      : nodes_(nodes),
        pointwise_(nodes, penalty),
        least_(std::ranges::min_element(nodes, {}, &Node::cost)->cost),
        unit_(penalty.entropy > 0 ? penalty.entropy : 1) {
    constexpr int refinements = 5;  // each takes a quarter of the spacing
    for (int round = 0; penalty.custom && round < refinements; ++round) {
      const Bracket root = exact_root();
      for (Index i = 0; i < size(); ++i)
        pointwise_.refine(i, slope(i, root.low), slope(i, root.high));
    }
  }

  [[nodiscard]] Bracket exact_root() const { return narrow(excess(), around(0, unit_), 1e-14); }

  // A bracket within `step`, or some doublings of it.
  [[nodiscard]] Bracket around(double xi, double step) const {
    const auto found = bracket_root(excess(), xi, step);
    if (!found)
      fail(Cause::invalid_argument, "the penalties allow no density of mass 1 on this box");
    return *found;
  }

  // Where the noisy solvers start: a bracket whose low end has at most a few times too much mass.
  [[nodiscard]] Bracket rough_root() const {
    constexpr int most_halvings = 40;
    Bracket root = around(0, unit_);
    for (int k = 0; k < most_halvings && log_mass(root.low) > 1; ++k) {
      (log_mass(root.middle()) >= 0 ? root.low : root.high) = root.middle();
    }
    return root;
  }

  // A fresh Monte Carlo estimate of the slope d′(ξ) at each call, for ξ ≥ low. The nodes are drawn
  // by their masses at `low`, which bound those at ξ.
  [[nodiscard]] NoisyFunction noisy_slope(double low, Random& random) const {
    Vector masses = log_masses(low);
    const double log_total = normalize_logs(masses);
    return [=, this, &random, draw = boost::random::discrete_distribution<Index>(masses)](
               double xi, Index draws) {
      double sum = 0;
      for (Index k = 0; k < draws; ++k) {
        const Index i = draw(random);
        sum += std::exp(log_total + choice(i, xi).log_density - choice(i, low).log_density);
      }
      return std::min(sum / static_cast<double>(draws) - 1, 1.0);
    };
  }

  // Every node gives the same share of its volume to the minimiser at each end of the bracket. On
  // a plateau, where nodes enter the support together, that admits just enough of them.
  [[nodiscard]] Solution solution(double xi, Bracket root) const {
    const double log_over = std::max(log_mass(root.low), 0.0);
    const double under = std::min(std::exp(log_mass(root.high)), 1.0);
    const double spread = 1 - under * std::exp(-log_over);
    const double log_share = spread > 0 ? std::log((1 - under) / spread) - log_over : 0;
    Solution found{.weights = Vector(size()), .xi = xi - least_};
    admit(root.low, std::min(log_share, 0.0), found);
    admit(root.high, std::log1p(-std::min(std::exp(log_share), 1.0)), found);
    Solution unconstrained{.weights = Vector(size())};
    admit(xi, 0, unconstrained);
    const double constant = least_ + pointwise_.penalty_at_zero();
    found.primal += constant;
    found.dual = unconstrained.primal + xi * (unconstrained.mass - 1) + constant;
    scale(1 / found.mass, as_column(found.weights));
    return found;
  }

 private:
  [[nodiscard]] Index size() const { return std::ssize(nodes_); }
  [[nodiscard]] double slope(Index i, double xi) const { return nodes_[i].cost - least_ + xi; }
  [[nodiscard]] Choice choice(Index i, double xi) const {
    return pointwise_.minimiser(i, slope(i, xi));
  }

  [[nodiscard]] Vector log_masses(double xi) const {
    Vector logs(size());
    for (Index i = 0; i < size(); ++i) logs[i] = nodes_[i].log_volume + choice(i, xi).log_density;
    return logs;
  }

  [[nodiscard]] double log_mass(double xi) const {
    Vector logs = log_masses(xi);
    return normalize_logs(logs);
  }

  // It falls with ξ, and under entropy alone it is a straight line.
  [[nodiscard]] Function excess() const {
    return [this](double xi) { return std::clamp(log_mass(xi), -1e6, 1e6); };
  }

  // Adds p_ξ on a share of each node's volume.
  void admit(double xi, double log_share, Solution& sum) const {
    for (Index i = 0; i < size(); ++i) {
      const Choice best = choice(i, xi);
      if (std::isinf(best.log_density)) continue;
      const double log_volume = nodes_[i].log_volume + log_share;
      const double mass = std::exp(log_volume + best.log_density);
      sum.weights[i] += mass;
      sum.mass += mass;
      sum.primal += mass * (slope(i, 0) + best.unit_penalty);
      sum.support += std::exp(log_volume);
    }
  }

  const Nodes& nodes_;
  Pointwise pointwise_;
  double least_;
  double unit_;
};

}  // namespace

Solution solve_dual(const Nodes& nodes, const Penalty& penalty, DualSolver solver, Index seed) {
  const Dual dual(nodes, penalty);
  if (solver == DualSolver::bracketing) {
    const Bracket root = dual.exact_root();
    return dual.solution(root.high, root);
  }
  Random random(seed, Purpose::dual, 0);
  const Bracket rough = dual.rough_root();
  const NoisyFunction slope = dual.noisy_slope(rough.low, random);
  const double xi = solver == DualSolver::probabilistic_bisection
                        ? probabilistic_bisection(slope, rough)
                        : stochastic_ascent(slope, rough);
  return dual.solution(xi, dual.around(xi, 1e-6 * (rough.high - rough.low)));
}

}  // namespace kriga::impl
