#include "learn/bpo/pool.hpp"

#include "numerics/weights.hpp"

namespace kriga::impl {
namespace {

// log(eᵃ + eᵇ), where one of them is finite.
double log_sum(double a, double b) {
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

}  // namespace

void Pool::add(Node node, Vector at, double count, double log_first) {
  nodes.push_back(std::move(node));
  z.push_back(std::move(at));
  visits.push_back(count);
  log_mixture_.push_back(log_first);
}

void Pool::close_first_round() {
  origin_ = std::ranges::min_element(nodes, {}, &Node::cost)->cost;
  give_volumes();
}

// The earlier rounds' nodes estimate the normaliser of π_β.
void Pool::close_round(double beta, double count) {
  for (const Round& round : rounds_) include(round, known_);
  Vector masses = log_masses(beta);
  include(rounds_.emplace_back(Round{beta, std::log(count) - normalize_logs(masses)}), 0);
  give_volumes();
}

void Pool::recast_first_round(double beta) {
  visits = log_masses(beta);
  const double log_normaliser = normalize_logs(visits);
  const double count = effective_size(visits);
  scale(count, as_column(visits));
  std::ranges::fill(log_mixture_, -infinity);
  include(rounds_.emplace_back(Round{beta, std::log(count) - log_normaliser}), 0);
}

Vector Pool::weights(double beta) const {
  Vector masses = log_masses(beta);
  normalize_logs(masses);
  return masses;
}

double Pool::tilt(double beta, std::size_t i) const {
  return nodes[i].failed() ? -nodes[i].cost : -beta * (nodes[i].cost - origin_);
}

Vector Pool::log_masses(double beta) const {
  Vector logs(known_);
  for (std::size_t i = 0; i < known_; ++i) logs[i] = nodes[i].log_volume + tilt(beta, i);
  return logs;
}

void Pool::include(const Round& round, std::size_t from) {
  for (std::size_t i = from; i < nodes.size(); ++i) {
    log_mixture_[i] = log_sum(log_mixture_[i], round.log_scale + tilt(round.beta, i));
  }
}

void Pool::give_volumes() {
  known_ = nodes.size();
  for (std::size_t i = 0; i < known_; ++i)
    nodes[i].log_volume = std::log(visits[i]) - log_mixture_[i];
}

}  // namespace kriga::impl
