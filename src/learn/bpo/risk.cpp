#include "learn/bpo/risk.hpp"

#include <map>
#include <optional>

#include "core/parallel.hpp"
#include "posterior/exact.hpp"
#include "posterior/noise_sweep.hpp"
#include "posterior/precision.hpp"

namespace kriga::impl {
namespace {

constexpr Index most_side_by_side = 1000;  // points; beyond, the threads share one matrix
constexpr Index most_predictions = 24;     // points whose predictions a node keeps

// With P the precision of y, and σ² the reading's noise variance plus jitter. New readings are
// predicted with no jitter, so it is not passed on as noise.
Marginal marginal(Validation validation, double alpha, double precision, double noise,
                  double jitter) {
  const double sigma2 = noise + jitter;
  if (validation == Validation::in_sample) {
    return {sigma2 * alpha, sigma2 * std::max(1 - sigma2 * precision, 0.0), noise};
  }
  const double rounding = std::numeric_limits<double>::epsilon() / precision;
  return {alpha / precision, std::max(1 / precision - sigma2, rounding), noise};
}

Index sole_variance(const Model& model) {
  const ParameterTable& parameters = model.parameters();
  Index found = -1;
  for (Index i = 0; i + 1 < parameters.size(); ++i) {
    if (parameters[i].scale_power == 0) continue;
    if (found >= 0 || parameters[i].scale_power != 1) return -1;
    found = i;
  }
  return found;
}

}  // namespace

double risk_flops(const Kernel& kernel, Index n) {
  constexpr double overhead = 2e5;
  return 2 * conditioning_flops(kernel, n) + overhead;
}

struct Risk::Worker {
  ExactInference inference;
  Precision precision;
  std::vector<Marginal> marginals;
  std::optional<NoiseSweep> sweep = {};
};

struct Risk::Solved {
  ConstSpan alpha;
  ConstSpan precision_diagonal;
  double jitter;
  double log_evidence;
};

Risk::Risk(const Model& model, const Data& data, const Region& region, const Definition& definition,
           Monitor& monitor, int thread_limit)
    : model_(model),
      data_(data),
      region_(region),
      definition_(definition),
      monitor_(monitor),
      threads_within_(definition.loss.custom() || data.size() > most_side_by_side ? thread_limit
                                                                                  : 1),
      variance_(sole_variance(model)) {
  constexpr double round = 256;  // evaluations
  const bool side_by_side = !definition.loss.custom() && data.size() <= most_side_by_side;
  workers_.resize(side_by_side
                      ? threads_for(round * risk_flops(model.kernel(), data.size()), thread_limit)
                      : 1);
}

Risk::~Risk() = default;

Risk::Worker& Risk::worker_at(int worker) {
  if (!workers_[worker]) {
    workers_[worker] = std::make_unique<Worker>(Worker{{model_, data_, threads_within_},
                                                       {data_.size(), model_.mean().free_count()},
                                                       std::vector<Marginal>(data_.size())});
  }
  return *workers_[worker];
}

void Risk::evaluate(Node& node, int worker) {
  if (stopped()) return;
  Worker& mine = worker_at(worker);
  node.theta = region_.theta(node.place);
  if (!mine.inference.try_condition(node.theta)) {
    ++failures_;
    return monitor_.record({.n = data_.size(), .theta = node.theta}, worker);
  }
  const Component& component = mine.inference.component();
  mine.precision.compute(component, mine.inference.threads());
  score(node,
        {component.alpha, mine.precision.diagonal(), component.jitter, component.log_evidence},
        worker);
}

// Nodes that differ only in the variance and the noise are a family, which shares one reduction.
void Risk::evaluate_all(std::span<Node> nodes) {
  std::map<Vector, std::vector<Node*>> families;
  for (Node& node : nodes) {
    Vector shape = region_.theta(node.place);
    shape.back() = 0;
    if (variance_ >= 0) shape[variance_] = 1;
    families[shape].push_back(&node);
  }
  const bool even_noise =
      std::ranges::adjacent_find(data_.noise, std::not_equal_to()) == data_.noise.end();
  std::vector<std::span<Node* const>> tasks;
  for (const auto& [shape, family] : families) {
    const bool shared =
        even_noise && data_.size() > 1 && std::ssize(family) >= NoiseSweep::break_even;
    const std::size_t size = shared ? family.size() : 1;
    for (std::size_t i = 0; i < family.size(); i += size) tasks.emplace_back(&family[i], size);
  }
  parallel_for(std::ssize(tasks), threads(), [&](Index task, int worker) {
    if (tasks[task].size() == 1) return evaluate(*tasks[task][0], worker);
    evaluate_family(tasks[task], worker);
  });
}

void Risk::evaluate_family(std::span<Node* const> family, int worker) {
  if (stopped()) return;
  Worker& mine = worker_at(worker);
  NoiseSweep& sweep = mine.sweep ? *mine.sweep : mine.sweep.emplace(model_, data_);
  Vector shape = region_.theta(family[0]->place);
  if (variance_ >= 0) shape[variance_] = 1;
  sweep.reduce(shape);
  for (Node* node : family) {
    if (stopped()) return;
    node->theta = region_.theta(node->place);
    const double noise = node->theta.back();
    if (sweep.try_condition(variance_ >= 0 ? node->theta[variance_] : 1,
                            noise + data_.known_noise(0))) {
      score(*node, {sweep.alpha, sweep.precision_diagonal, 0, sweep.log_evidence}, worker);
    } else {
      evaluate(*node, worker);
    }
  }
}

void Risk::score(Node& node, const Solved& solved, int worker) {
  const Index n = data_.size();
  const auto at = [&](Validation validation, Index i) {
    return marginal(validation, solved.alpha[i], solved.precision_diagonal[i],
                    node.theta.back() + data_.known_noise(i), solved.jitter);
  };
  std::vector<Marginal>& marginals = workers_[worker]->marginals;
  for (Index i = 0; i < n; ++i) marginals[i] = at(definition_.validation, i);
  const double risk = definition_.loss.risk(marginals, data_.y);
  double cost = risk;
  for (std::size_t j = 0; j < node.theta.size(); ++j) {
    cost += (definition_.moments.first[j] + definition_.moments.second[j] * node.theta[j]) *
            node.theta[j];
  }
  if (std::isfinite(cost)) {
    node.risk = risk;
    node.cost = cost;
    any_success_ = true;
    const Index kept = std::min(n, most_predictions);
    node.predictions.reserve(2 * kept);
    for (Index k = 0; k < kept; ++k) {
      const Marginal left_out = at(Validation::leave_one_out, k * n / kept);
      node.predictions.insert(node.predictions.end(), {left_out.miss, left_out.variance});
    }
  } else {
    ++failures_;
  }
  monitor_.record({n, node.theta, -node.risk, solved.log_evidence}, worker);
}

}  // namespace kriga::impl
