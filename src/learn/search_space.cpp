#include "learn/search_space.hpp"

#include <cmath>

namespace kriga::impl {
namespace {

// A range that reaches 0 is searched down to a tiny value, which then stands for 0.
Interval above_zero(Interval range) {
  return {range.low > 0 ? range.low : 1e-16 * range.high, range.high};
}

}  // namespace

SearchSpace::SearchSpace(const ParameterTable& parameters, bool profile_scale)
    : parameters_(parameters), origin_(parameters.start()) {
  for (Index i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (parameter.fixed()) continue;
    const Interval likely = above_zero(parameter.guess.likely);
    const Interval bounds = above_zero(parameter.guess.bounds);
    origin_[i] = std::sqrt(likely.low) * std::sqrt(likely.high);
    if (profile_scale && anchor_ < 0 && parameter.scale_power != 0) {
      anchor_ = i;
      scale_range_ = {std::pow(bounds.low / origin_[i], 1 / parameter.scale_power),
                      std::pow(bounds.high / origin_[i], 1 / parameter.scale_power)};
      continue;
    }
    free_.push_back(i);
    box_.low.push_back(std::log(bounds.low / origin_[i]));
    box_.high.push_back(std::log(bounds.high / origin_[i]));
  }
}

Vector SearchSpace::theta(ConstSpan u) const {
  constexpr double touching = 1e-9;
  Vector values = origin_;
  for (Index k = 0; k < dimension(); ++k) {
    const Interval bounds = parameters_[free_[k]].guess.bounds;
    double& value = values[free_[k]];
    value *= std::exp(u[k]);
    if (u[k] < box_.low[k] + touching) value = bounds.low;
    if (u[k] > box_.high[k] - touching) value = bounds.high;
  }
  return values;
}

Vector SearchSpace::coordinates(Vector theta) const {
  if (anchor_ >= 0 && theta[anchor_] > 0) {
    const double ratio = origin_[anchor_] / theta[anchor_];
    parameters_.rescale(std::pow(ratio, 1 / parameters_[anchor_].scale_power), theta);
  }
  Vector u(dimension());
  for (Index k = 0; k < dimension(); ++k) {
    u[k] = std::clamp(std::log(theta[free_[k]] / origin_[free_[k]]), box_.low[k], box_.high[k]);
  }
  return u;
}

void SearchSpace::pull_back(ConstSpan theta, ConstSpan by_theta, Span by_u) const {
  for (Index k = 0; k < dimension(); ++k) by_u[k] = theta[free_[k]] * by_theta[free_[k]];
}

Vector SearchSpace::draw(Random& random, bool keep_informed) const {
  Vector values = parameters_.start();
  for (const Index i : free_) {
    const Parameter& parameter = parameters_[i];
    const Interval likely = above_zero(parameter.guess.likely);
    const double place = random.uniform();
    if (keep_informed && parameter.informed) continue;
    values[i] = parameter.uniform ? std::lerp(likely.low, likely.high, place)
                                  : likely.low * std::pow(likely.high / likely.low, place);
  }
  if (anchor_ >= 0 && !keep_informed) values[anchor_] = origin_[anchor_];
  return coordinates(values);
}

double SearchSpace::edge(Index k) const {
  const Interval likely = above_zero(parameters_[free_[k]].guess.likely);
  return std::log(likely.high / likely.low) / 2;
}

Vector SearchSpace::drawn_in(Vector u) const {
  constexpr double reach = 2;
  for (Index k = 0; k < dimension(); ++k) {
    const double start = std::log(parameters_[free_[k]].guess.start / origin_[free_[k]]);
    u[k] = std::clamp(u[k], std::min(-edge(k) - reach, start), std::max(edge(k) + reach, start));
  }
  return u;
}

std::vector<std::vector<Vector>> SearchSpace::finer_than(const Vector& u) const {
  constexpr double step = 0.6;
  std::vector<Vector> ladder;
  for (Vector rung = drawn_in(u);; ladder.push_back(rung)) {
    bool moved = false;
    for (Index k = 0; k < dimension(); ++k) {
      const double finer = parameters_[free_[k]].finer;
      const double room = edge(k) - finer * rung[k];
      if (finer == 0 || edge(k) < 2 * step || room < step / 2) continue;
      rung[k] += finer * std::min(step, room);
      moved = true;
    }
    if (!moved) break;
  }
  if (ladder.size() < 2) return {};
  if (!parameters_[free_.back()].is_noise) return {ladder};
  std::vector ladders(2, ladder);
  for (Vector& rung : ladders[0]) rung.back() = edge(dimension() - 1) / 2;
  for (Vector& rung : ladders[1]) rung.back() = -edge(dimension() - 1) / 2;
  return ladders;
}

std::vector<std::string> SearchSpace::on_bound(ConstSpan u, double scale) const {
  constexpr double near = 1e-6;
  std::vector<std::string> names;
  if (scale_range_ && (scale <= scale_range_->low || scale >= scale_range_->high)) {
    names.push_back(parameters_[anchor_].name);
  }
  for (Index k = 0; k < dimension(); ++k) {
    if (u[k] < box_.low[k] + near || u[k] > box_.high[k] - near) {
      names.push_back(parameters_[free_[k]].name);
    }
  }
  return names;
}

}  // namespace kriga::impl
