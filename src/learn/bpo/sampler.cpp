#include "learn/bpo/sampler.hpp"

#include "core/parallel.hpp"
#include "learn/bpo/pool.hpp"
#include "learn/bpo/proposal.hpp"
#include "numerics/normal.hpp"
#include "numerics/weights.hpp"
#include "optimize/roots.hpp"

namespace kriga::impl {
namespace {

constexpr double least_overlap = 0.7;  // of one round's density with the next
constexpr double best_acceptance = 0.35;

// What one chain met in a round.
struct Chain {
  struct State {
    Node node;
    Vector z;
    double visits = 0;
  };
  double stayed = 0;  // steps at its start
  std::vector<State> states = {};
};

class Sampler {
 public:
  Sampler(const Terrain& terrain, const NodeEffort& effort, Index seed)
      : terrain_(terrain),
        seed_(seed),
        effort_(effort),
        chains_(std::max<Index>(16, effort.resolution / 6)),
        length_(4 + terrain.dimension) {}

  Placement sample(const Guide& guide) && {
    if (guide.places.empty() || !follow(guide)) draw_from_box();
    if (pool_.nodes.empty()) return {{}, false};  // stopped already
    bool converged = false;
    for (Index settled = 0; can_go_on();) {
      const Vector solution = terrain_.weigh(pool_.nodes);
      converged =
          settled >= 2 && effective_size(solution) >= static_cast<double>(effort_.resolution);
      if (converged) break;
      settled = cool(pool_.mean_cost(solution), least_overlap) ? settled + 1 : 0;
      run_chains();
    }
    return {std::move(pool_.nodes), converged};
  }

 private:
  [[nodiscard]] Node evaluated_at(const Vector& z, int worker, bool follows) const {
    Node node{z};
    for (double& place : node.place) place = normal_cdf(place);
    terrain_.evaluate(node, worker, follows);
    return node;
  }

  [[nodiscard]] bool can_go_on() const {
    return !terrain_.stopped() && evaluations_ + chains_ * length_ <= effort_.evaluations;
  }
  [[nodiscard]] Index first_count() const {
    return std::clamp<Index>(effort_.evaluations - evaluations_, 1, chains_ * length_);
  }

  Nodes evaluated_at(const std::vector<Vector>& z) {
    Nodes nodes(z.size());
    parallel_for(std::ssize(z), terrain_.threads,
                 [&](Index i, int worker) { nodes[i] = evaluated_at(z[i], worker, false); });
    evaluations_ += std::ssize(z);
    return nodes;
  }

  void draw_from_box() {
    std::vector<Vector> z(first_count(), Vector(terrain_.dimension));
    Random random(seed_, Purpose::node, 0);
    for (Vector& point : z) {
      for (double& coordinate : point) coordinate = random.normal();
    }
    Nodes nodes = evaluated_at(z);
    log_first_ = std::log(std::ranges::count_if(nodes, &Node::evaluated)) - terrain_.log_volume;
    pool_ = Pool();
    for (std::size_t i = 0; i < z.size(); ++i) {
      if (nodes[i].evaluated()) pool_.add(std::move(nodes[i]), z[i], 1, log_first_);
    }
    if (!pool_.nodes.empty()) pool_.close_first_round();
  }

  // False if the solution has moved away from the guide, and there is time to start afresh.
  bool follow(const Guide& guide) {
    constexpr double enough = 4;
    const std::vector<Index> drawn = resample(guide.weights, first_count(), 0.5);
    std::vector<Index> distinct;
    std::ranges::unique_copy(drawn, std::back_inserter(distinct));
    std::vector<Vector> z;
    for (const Index i : distinct) {
      for (double& coordinate : z.emplace_back(guide.places[i]))
        coordinate = normal_quantile(coordinate);
    }
    Nodes nodes = evaluated_at(z);
    for (std::size_t k = 0; k < z.size(); ++k) {
      const auto visits = static_cast<double>(std::ranges::equal_range(drawn, distinct[k]).size());
      const double log_first = std::log(drawn.size()) + std::log(guide.densities[distinct[k]]);
      if (!nodes[k].failed()) pool_.add(std::move(nodes[k]), z[k], visits, log_first);
    }
    if (pool_.nodes.empty()) return false;
    pool_.close_first_round();
    const Vector solution = terrain_.weigh(pool_.nodes);
    if (effective_size(solution) < enough) return !can_go_on();
    cool(pool_.mean_cost(solution), 0);
    pool_.recast_first_round(beta_);
    step_ /= 2;
    return true;
  }

  // Raises β until π_β has the solution's mean cost, or as far towards it as the nodes of the
  // present π_β can vouch for. True if it gets there.
  bool cool(double solution_cost, double wanted_overlap) {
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
      return std::min(short_of(beta), wanted_overlap > 0 ? overlap(beta) - wanted_overlap : 1);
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
      Node node = evaluated_at(next.z, worker, k > 0);
      const double gain = next.log_ratio - state.log_ratio + beta_ * (cost - node.cost);
      if (!node.failed() && std::log(random.uniform()) < gain) {
        cost = node.cost;
        state = std::move(next);
        chain.states.push_back({std::move(node), state.z});
      }
      ++(chain.states.empty() ? chain.stayed : chain.states.back().visits);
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
      pool_.visits[starts[c]] += chains[c].stayed;
      for (auto& [node, z, visits] : chains[c].states)
        pool_.add(std::move(node), z, visits, log_first_);
    }
    const auto moves = static_cast<double>(chains_ * length_);
    evaluations_ += chains_ * length_;
    pool_.close_round(beta_, moves);
    const double accepted = static_cast<double>(pool_.nodes.size() - before) / moves;
    step_ = std::min(1.0, step_ * std::exp(2 * (accepted - best_acceptance)));
  }

  const Terrain& terrain_;
  Index seed_;
  NodeEffort effort_;
  Index chains_;
  Index length_;
  double log_first_ = -infinity;  // as Pool::add takes it
  Pool pool_;
  Index evaluations_ = 0;
  double beta_ = 0;
  double step_ = 0.8;
};

}  // namespace

Placement tempered_sample(const Terrain& terrain, const NodeEffort& effort, Index seed,
                          const Guide& guide) {
  return Sampler(terrain, effort, seed).sample(guide);
}

}  // namespace kriga::impl
