#include "learn/bpo/risk.hpp"

#include <map>
#include <optional>

#include "core/parallel.hpp"
#include "posterior/conditioning.hpp"
#include "posterior/noise_sweep.hpp"

namespace kriga::impl {
namespace {

constexpr Index most_side_by_side = 1000;  // points; beyond, the threads share one matrix
constexpr Index most_predictions = 24;     // points whose predictions a node keeps

// With P the precision of y, and σ² the reading's noise variance plus jitter. New readings are
// predicted with no jitter, so it is not passed on as noise.
Marginal of_reading(Validation validation, double alpha, double precision, double noise,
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

double risk_flops(const Model& model, Index n) {
  constexpr double overhead = 2e5;
  return 2 * conditioning_flops(model, n) + overhead;
}

struct Risk::Worker {
  std::unique_ptr<Inference> inference;
  std::vector<Marginal> marginals;
  std::optional<NoiseSweep> sweep = {};
};

struct Risk::Solved {
  ConstSpan alpha;
  ConstSpan precision_diagonal;
  double noise;
  double log_evidence;
  double jitter = 0;
  std::span<const Site> sites = {};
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
  workers_.resize(side_by_side ? threads_for(round * risk_flops(model, data.size()), thread_limit)
                               : 1);
}

Risk::~Risk() = default;

Risk::Worker& Risk::worker_at(int worker) {
  if (!workers_[worker]) {
    workers_[worker] = std::make_unique<Worker>(
        Worker{make_inference(model_, data_, threads_within_, Accuracy::search),
               std::vector<Marginal>(data_.size())});
  }
  return *workers_[worker];
}

void Risk::evaluate(Node& node, int worker, bool follows) {
  if (stopped()) return;
  Inference& inference = *worker_at(worker).inference;
  if (!follows) inference.start_from({});
  node.theta = region_.theta(node.place);
  if (!inference.try_condition(node.theta)) {
    ++failures_;
    return monitor_.record({.n = data_.size(), .theta = node.theta}, worker);
  }
  const Component& component = inference.component();
  score(node,
        {component.alpha, inference.precision().diagonal(), component.noise_variance(),
         component.log_evidence, component.jitter, component.sites},
        worker);
}

// Neighbours on a grid have like sites.
void Risk::evaluate_runs(std::span<Node> nodes) {
  constexpr Index run = 8;
  parallel_for(ceil_div(std::ssize(nodes), run), threads(), [&](Index task, int worker) {
    for (Index i = task * run; i < std::min((task + 1) * run, std::ssize(nodes)); ++i)
      evaluate(nodes[i], worker, i > task * run);
  });
}

// Nodes that differ only in the variance and the noise are a family, which shares one reduction.
void Risk::evaluate_all(std::span<Node> nodes) {
  if (model_.link() != nullptr) return evaluate_runs(nodes);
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
    if (tasks[task].size() == 1) return evaluate(*tasks[task][0], worker, false);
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
      score(*node, {sweep.alpha, sweep.precision_diagonal, noise, sweep.log_evidence}, worker);
    } else {
      evaluate(*node, worker, false);
    }
  }
}

// A site is a reading like any other, but its miss is then counted from the label.
Marginal Risk::marginal(const Solved& solved, Validation validation, Index i) const {
  const bool site = !solved.sites.empty();
  const double noise = site ? 1 / solved.sites[i].precision : solved.noise + data_.known_noise(i);
  Marginal at =
      of_reading(validation, solved.alpha[i], solved.precision_diagonal[i], noise, solved.jitter);
  if (site) at.miss += data_.y[i] - solved.sites[i].value;
  return at;
}

void Risk::score(Node& node, const Solved& solved, int worker) {
  const Index n = data_.size();
  std::vector<Marginal>& marginals = workers_[worker]->marginals;
  for (Index i = 0; i < n; ++i) marginals[i] = marginal(solved, definition_.validation, i);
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
      const Index i = k * n / kept;
      Marginal left_out = marginal(solved, Validation::leave_one_out, i);
      if (const Link* link = model_.link()) {  // the moments of the label, not of f
        const double p =
            std::exp(link->averaged(data_.y[i] - left_out.miss, left_out.variance).value);
        left_out = {p, p * (1 - p), 0};
      }
      node.predictions.insert(node.predictions.end(), {left_out.miss, left_out.variance});
    }
  } else {
    ++failures_;
  }
  monitor_.record({n, node.theta, -node.risk, solved.log_evidence}, worker);
}

}  // namespace kriga::impl
