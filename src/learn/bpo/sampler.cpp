#include "learn/bpo/sampler.hpp"

#include "core/parallel.hpp"
#include "learn/bpo/proposal.hpp"
#include "numerics/blas.hpp"
#include "numerics/normal.hpp"
#include "numerics/weights.hpp"
#include "optimize/roots.hpp"

namespace kriga::impl {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double least_overlap = 0.7;  // of one round's density with the next
constexpr double best_acceptance = 0.35;

// log(eᵃ + eᵇ), for a finite a.
double log_sum(double a, double b) {
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

// The states of all rounds.
class Pool {
 public:
  Nodes nodes;
  std::vector<Vector> z;
  Vector visits;

  void add(Node node, Vector at, double count) {
    nodes.push_back(std::move(node));
    z.push_back(std::move(at));
    visits.push_back(count);
  }

  // Notes that `count` states came from π_β, and gives every node its volume.
  void close_round(double beta, double count, double log_box_volume) {
    if (known_ == 0) {
      origin_ = std::ranges::min_element(nodes, {}, &Node::cost)->cost;
      log_draws_ = std::log(count) - log_box_volume;
    }
    log_mixture_.resize(nodes.size(), log_draws_);
    for (std::size_t i = known_; i < nodes.size(); ++i) {
      for (const Round& round : rounds_) include(round, i);
    }
    if (known_ > 0) {
      Vector masses = log_masses(beta, known_);
      rounds_.push_back({beta, std::log(count) - normalize_logs(masses)});
      for (std::size_t i = 0; i < nodes.size(); ++i) include(rounds_.back(), i);
    }
    known_ = nodes.size();
    for (std::size_t i = 0; i < known_; ++i)
      nodes[i].log_volume = std::log(visits[i]) - log_mixture_[i];
  }

  // The nodes' masses under π_β.
  [[nodiscard]] Vector weights(double beta) const {
    Vector masses = log_masses(beta, nodes.size());
    normalize_logs(masses);
    return masses;
  }

  [[nodiscard]] double mean_cost(ConstSpan weights) const {
    double sum = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i)
      sum += weights[i] > 0 ? weights[i] * (nodes[i].cost - origin_) : 0;
    return sum;
  }

 private:
  struct Round {
    double beta;
    double log_scale;  // its count over its normaliser
  };

  [[nodiscard]] double tilt(double beta, std::size_t i) const {
    return nodes[i].failed() ? -infinity : -beta * (nodes[i].cost - origin_);
  }

  [[nodiscard]] Vector log_masses(double beta, std::size_t count) const {
    Vector logs(count);
    for (std::size_t i = 0; i < count; ++i) logs[i] = nodes[i].log_volume + tilt(beta, i);
    return logs;
  }

  void include(const Round& round, std::size_t i) {
    log_mixture_[i] = log_sum(log_mixture_[i], round.log_scale + tilt(round.beta, i));
  }

  double origin_ = 0;     // of costs
  double log_draws_ = 0;  // from the box itself
  std::vector<Round> rounds_;
  std::size_t known_ = 0;  // nodes that have a volume
  Vector log_mixture_;
};

// What one chain met in a round.
struct Chain {
  double stayed = 0;  // steps at its start
  Pool states = {};
};

class Sampler {
 public:
  Sampler(const Terrain& terrain, const NodeEffort& effort, Index seed)
      : terrain_(terrain),
        seed_(seed),
        effort_(effort),
        chains_(std::max<Index>(16, effort.resolution / 6)),
        length_(4 + terrain.dimension) {}

  Placement sample() && {
    draw_from_box();
    bool converged = false;
    for (Index settled = 0;
         !terrain_.stopped() && evaluations_ + chains_ * length_ <= effort_.evaluations;) {
      const Vector solution = terrain_.weigh(pool_.nodes);
      converged =
          settled >= 2 && effective_size(solution) >= static_cast<double>(effort_.resolution);
      if (converged) break;
      settled = cool(pool_.mean_cost(solution)) ? settled + 1 : 0;
      run_chains();
    }
    return {std::move(pool_.nodes), converged};
  }

 private:
  [[nodiscard]] Node evaluated_at(const Vector& z, int worker) const {
    Node node{z};
    for (double& place : node.place) place = normal_cdf(place);
    terrain_.evaluate(node, worker);
    return node;
  }

  void draw_from_box() {
    const Index count = std::min(chains_ * length_, effort_.evaluations);
    std::vector<Vector> z(count, Vector(terrain_.dimension));
    Nodes drawn(count);
    parallel_for(count, terrain_.threads, [&](Index i, int worker) {
      Random random(seed_, Purpose::node, i);
      for (double& coordinate : z[i]) coordinate = random.normal();
      drawn[i] = evaluated_at(z[i], worker);
    });
    for (Index i = 0; i < count; ++i) {
      if (drawn[i].evaluated()) pool_.add(std::move(drawn[i]), std::move(z[i]), 1);
    }
    evaluations_ = count;
    pool_.close_round(0, static_cast<double>(pool_.nodes.size()), terrain_.log_volume);
  }

  // Raises β until π_β has the solution's mean cost, or as far towards it as the nodes of the
  // present π_β can vouch for. True if it gets there.
  bool cool(double solution_cost) {
    const Vector present = pool_.weights(beta_);
    const double distance = pool_.mean_cost(present) - solution_cost;
    const auto overlap = [&](double beta) {  // 1/(1 + χ²)
      const Vector next = pool_.weights(beta);
      double sum = 0;
      for (std::size_t i = 0; i < next.size(); ++i)
        sum += present[i] > 0 ? next[i] * next[i] / present[i] : 0;
      return 1 / sum;
    };
    const auto short_of = [&](double beta) {
      return (pool_.mean_cost(pool_.weights(beta)) - solution_cost) / distance - 0.01;
    };
    if (!(distance > 1e-12 * std::abs(solution_cost))) return true;
    const Function room = [&](double beta) {
      return std::min(short_of(beta), overlap(beta) - least_overlap);
    };
    const auto far = bracket_root(room, beta_, std::max(beta_, 1 / distance));
    if (!far) return true;
    beta_ = narrow(room, *far, 0.005).high;
    return short_of(beta_) <= 0.05;
  }

  [[nodiscard]] Chain run_chain(Index start, const Proposal& proposal, Random random,
                                int worker) const {
    Chain chain;
    Proposal::State state = proposal.at(pool_.z[start]);
    double cost = pool_.nodes[start].cost;
    for (Index k = 0; k < length_; ++k) {
      Proposal::State next = proposal.move(state, step_, random);
      Node node = evaluated_at(next.z, worker);
      const double gain = next.log_ratio - state.log_ratio + beta_ * (cost - node.cost);
      if (!node.failed() && std::log(random.uniform()) < gain) {
        cost = node.cost;
        state = std::move(next);
        chain.states.add(std::move(node), state.z, 0);
      }
      ++(chain.states.visits.empty() ? chain.stayed : chain.states.visits.back());
    }
    return chain;
  }

  void run_chains() {
    const Vector weights = pool_.weights(beta_);
    const Proposal proposal(pool_.z, weights, effective_size(weights));
    const auto starts =
        resample(weights, chains_, Random(seed_, Purpose::node, -evaluations_).uniform());
    std::vector<Chain> chains(chains_);
    parallel_for(chains_, terrain_.threads, [&](Index c, int worker) {
      chains[c] =
          run_chain(starts[c], proposal, Random(seed_, Purpose::node, evaluations_ + c), worker);
    });
    const std::size_t before = pool_.nodes.size();
    for (Index c = 0; c < chains_; ++c) {
      Pool& met = chains[c].states;
      pool_.visits[starts[c]] += chains[c].stayed;
      for (std::size_t i = 0; i < met.nodes.size(); ++i)
        pool_.add(std::move(met.nodes[i]), std::move(met.z[i]), met.visits[i]);
    }
    const auto moves = static_cast<double>(chains_ * length_);
    evaluations_ += chains_ * length_;
    pool_.close_round(beta_, moves, terrain_.log_volume);
    const double accepted = static_cast<double>(pool_.nodes.size() - before) / moves;
    step_ = std::min(1.0, step_ * std::exp(2 * (accepted - best_acceptance)));
  }

  const Terrain& terrain_;
  Index seed_;
  NodeEffort effort_;
  Index chains_;
  Index length_;
  Pool pool_;
  Index evaluations_ = 0;
  double beta_ = 0;
  double step_ = 0.8;
};

}  // namespace

Placement tempered_sample(const Terrain& terrain, const NodeEffort& effort, Index seed) {
  return Sampler(terrain, effort, seed).sample();
}

}  // namespace kriga::impl
