#include "learn/bpo/pointwise.hpp"

#include <numbers>
#include <set>

#include "core/error.hpp"
#include "numerics/weights.hpp"

namespace kriga::impl {
namespace {

// 0, then a geometric ladder from far below the uniform density to far above the density that
// puts all the mass on this node.
Vector ladder(double log_box_volume, double log_node_volume) {
  constexpr double reach = 14;
  constexpr double largest_log = 690;
  constexpr double most_rungs = 400;
  const double low = -log_box_volume - reach;
  const double high = -log_node_volume + reach;
  require(low > -largest_log && high < largest_log,
          "a penalty callback would meet densities beyond ",
          "what a double holds; free fewer hyperparameters, or change their units");
  const double step = std::max(std::numbers::ln2 / 2, (high - low) / most_rungs);
  Vector densities{0};
  for (double k = 0; low + k * step < high; ++k) densities.push_back(std::exp(low + k * step));
  return densities;
}

}  // namespace

Pointwise::Pointwise(const Nodes& nodes, const Penalty& penalty)
    : nodes_(nodes), penalty_(penalty) {
  if (!penalty.custom) return;
  Vector volumes;
  for (const Node& node : nodes) volumes.push_back(node.log_volume);
  const double log_box_volume = normalize_logs(volumes);
  envelopes_.resize(nodes.size());
  for (Index i = 0; i < std::ssize(nodes); ++i) {
    if (!nodes[i].failed()) add_samples(i, ladder(log_box_volume, nodes[i].log_volume));
  }
}

// Without h, the stationary point q = exp(−slope/λ_H − 1) gains λ_H q and costs λ₀.
Choice Pointwise::minimiser(Index i, double slope) const {
  if (nodes_[i].failed()) return {};
  if (penalty_.custom) {
    const Envelope& envelope = envelopes_[i];
    const Sample best = envelope.samples[envelope.corners[envelope.corner(slope)]];
    if (best.p == 0) return {};
    return {std::log(best.p), (best.penalty - envelope.samples[0].penalty) / best.p};
  }
  const double log_q = -slope / penalty_.entropy - 1;
  const double toll = penalty_.sparsity > 0 ? std::exp(std::log(penalty_.sparsity) - log_q) : 0;
  if (toll >= penalty_.entropy) return {};
  return {log_q, -slope - penalty_.entropy + toll};
}

double Pointwise::penalty_at_zero() const {
  double sum = 0;
  for (std::size_t i = 0; i < envelopes_.size(); ++i) {
    if (!nodes_[i].failed())
      sum += std::exp(nodes_[i].log_volume) * envelopes_[i].samples[0].penalty;
  }
  return sum;
}

void Pointwise::refine(Index i, double slope, double other_slope) {
  if (nodes_[i].failed()) return;
  const Envelope& envelope = envelopes_[i];
  const Index first = envelope.corner(std::max(slope, other_slope));
  const Index last = envelope.corner(std::min(slope, other_slope));
  require(envelope.corners[last] + 1 < std::ssize(envelope.samples),
          "the penalties do not grow faster than p, so the solution is a point mass; add a convex ",
          "penalty, such as bpo.entropy");
  Vector densities;
  for (const Index c : std::set{first - 1, first, last, last + 1}) {
    if (c < 1 || c >= std::ssize(envelope.corners)) continue;
    const Index k = envelope.corners[c];
    const bool rival = (c < first && k + 1 < envelope.corners[first]) ||
                       (c > last && k - 1 > envelope.corners[last]);
    if (c == first || c == last || rival) envelope.add_near(k, densities);
  }
  if (!densities.empty()) add_samples(i, densities);
}

void Pointwise::Envelope::add_near(Index k, Vector& densities) const {
  if (k + 1 == std::ssize(samples)) return;
  for (const Index side : {k - 1, k + 1}) {
    for (const double share : {0.2, 0.45, 0.7})
      densities.push_back(std::lerp(samples[k].p, samples[side].p, share));
  }
}

void Pointwise::add_samples(Index i, const Vector& densities) {
  Vector own(densities.size(), std::numeric_limits<double>::quiet_NaN());
  penalty_.custom(densities, nodes_[i].theta, own);
  for (std::size_t k = 0; k < own.size(); ++k) {
    const double p = densities[k];
    require(std::isfinite(own[k]) || (own[k] > 0 && p > 0), "the penalty callback gave ",
            std::isnan(own[k]) ? "NaN" : "an infinity", " at p = ", p);
    const double built_in = p > 0 ? penalty_.entropy * p * std::log(p) + penalty_.sparsity : 0;
    envelopes_[i].samples.push_back({p, own[k] + built_in});
  }
  envelopes_[i].rebuild();
}

void Pointwise::Envelope::rebuild() {
  std::ranges::sort(samples, {}, &Sample::p);
  corners = {0};
  slopes.clear();
  for (Index k = 1; k < std::ssize(samples); ++k) {
    if (std::isinf(samples[k].penalty) || samples[k].p == samples[k - 1].p) continue;
    const auto rise = [&] {
      const Sample& corner = samples[corners.back()];
      return (samples[k].penalty - corner.penalty) / (samples[k].p - corner.p);
    };
    while (!slopes.empty() && rise() <= slopes.back()) {
      corners.pop_back();
      slopes.pop_back();
    }
    slopes.push_back(rise());
    corners.push_back(k);
  }
}

Index Pointwise::Envelope::corner(double slope) const {
  return std::ranges::lower_bound(slopes, -slope) - slopes.begin();
}

}  // namespace kriga::impl
