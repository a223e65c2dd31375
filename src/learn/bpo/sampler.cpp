#include "learn/bpo/sampler.hpp"

#include <array>
#include <optional>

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

std::optional<Proposal> fitted_to(const Guide& guide) {
  constexpr double margin = 1e-3;  // the box may have shrunk since
  if (guide.places.empty()) return std::nullopt;
  std::vector<Vector> z = guide.places;
  for (Vector& point : z) {
    for (double& entry : point) entry = normal_quantile(std::clamp(entry, margin, 1 - margin));
  }
  return Proposal(z, guide.weights, effective_size(guide.weights));
}

class Sampler {
 public:
  Sampler(const Terrain& terrain, const NodeEffort& effort, Index seed, const Guide& guide)
      : terrain_(terrain),
        seed_(seed),
        effort_(effort),
        chains_(std::max<Index>(16, effort.resolution / 6)),
        length_(4 + terrain.dimension),
        guide_(fitted_to(guide)) {}

  Placement sample() && {
    draw_first_round();
    bool converged = false;
    for (Index settled = 0;
         !terrain_.stopped() && evaluations_ + chains_ * length_ <= effort_.evaluations;) {
      const Vector solution = terrain_.weigh(pool_.nodes);
      converged =
          settled >= 2 && effective_size(solution) >= static_cast<double>(effort_.resolution);
      if (converged) break;
      const bool guided_well = guide_ && beta_ == 0 && effective_size(solution) >= 5;
      settled = cool(pool_.mean_cost(solution), guided_well ? 0 : least_overlap) ? settled + 1 : 0;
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

  // Every draw is from the box, or with a guide, every eighth.
  [[nodiscard]] bool from_box(Index i) const { return !guide_ || i % 8 == 7; }

  [[nodiscard]] double log_first(const Vector& z) const {
    const double own = std::log(first_counts_[0]);
    return (guide_ ? log_sum(std::log(first_counts_[1]) - guide_->at(z).log_ratio, own) : own) - terrain_.log_volume;
  }

  void draw_first_round() {
    evaluations_ = std::min(chains_ * length_, effort_.evaluations);
    std::vector<Vector> z(evaluations_, Vector(terrain_.dimension));
    Nodes drawn(evaluations_);
    parallel_for(evaluations_, terrain_.threads, [&](Index i, int worker) {
      Random random(seed_, Purpose::node, i);
      for (double& coordinate : z[i]) coordinate = random.normal();
      if (guide_ && !from_box(i)) z[i] = guide_->draw(random).z;
      drawn[i] = evaluated_at(z[i], worker);
    });
    for (Index i = 0; i < evaluations_; ++i) first_counts_.at(from_box(i) ? 0 : 1) += drawn[i].evaluated() ? 1 : 0;
    for (Index i = 0; i < evaluations_; ++i) {
      if (drawn[i].evaluated()) pool_.add(std::move(drawn[i]), z[i], 1, log_first(z[i]));
    }
    pool_.close_first_round();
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
      Node node = evaluated_at(next.z, worker);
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
      for (auto& [node, z, visits] : chains[c].states) pool_.add(std::move(node), z, visits, log_first(z));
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
  std::optional<Proposal> guide_;
  std::array<double, 2> first_counts_{};  // of draws from the box, and from the guide
  Pool pool_;
  Index evaluations_ = 0;
  double beta_ = 0;
  double step_ = 0.8;
};

}  // namespace

Placement tempered_sample(const Terrain& terrain, const NodeEffort& effort, Index seed, const Guide& guide) {
  return Sampler(terrain, effort, seed, guide).sample();
}

}  // namespace kriga::impl
