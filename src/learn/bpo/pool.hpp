// The states of all the sampler's rounds, as nodes. They are a draw from the mixture of the rounds'
// densities, so a node's volume is its visits over that mixture.
#pragma once

#include "learn/bpo/nodes.hpp"

namespace kriga::impl {

class Pool {
 public:
  Nodes nodes;
  std::vector<Vector> z;  // Φ⁻¹ of each place
  Vector visits;

  // `log_first` is the log of the first round's count times its density, at this node.
  void add(Node node, Vector at, double count, double log_first);

  // Each gives every node its volume: after the first round, and after `count` states from
  // π_β ∝ exp(−β c).
  void close_first_round();
  void close_round(double beta, double count);

  // For a first round whose density is known at its own nodes alone. Reweighed, they count as a
  // round of π_β, as large as their effective number. None may have failed.
  void recast_first_round(double beta);

  [[nodiscard]] Vector weights(double beta) const;  // the nodes' masses under π_β
  [[nodiscard]] double mean_cost(ConstSpan weights) const {
    return impl::mean_cost(nodes, weights, origin_);
  }

 private:
  struct Round {
    double beta;
    double log_scale;  // its count over its normaliser
  };

  [[nodiscard]] double tilt(double beta, std::size_t i) const;
  [[nodiscard]] Vector log_masses(double beta) const;  // of the nodes that have a volume
  void include(const Round& round, std::size_t from);
  void give_volumes();

  double origin_ = 0;  // of costs
  std::vector<Round> rounds_;
  std::size_t known_ = 0;  // nodes that have a volume
  Vector log_mixture_;
};

}  // namespace kriga::impl
