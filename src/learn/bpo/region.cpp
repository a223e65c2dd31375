#include "learn/bpo/region.hpp"

#include <cmath>

namespace kriga::impl {
namespace {

double geometric(double from, double to, double share) {
  return std::exp(std::lerp(std::log(from), std::log(to), share));
}

// A narrow range is all that steadies a fit to 10 points, and would only hinder one to hundreds.
// So the range opens from narrow to wide, evenly in log n.
Interval default_range(const Guess& guess, Index n) {
  constexpr double few = 10;
  constexpr double many = 300;
  const double share =
      std::clamp(std::log(static_cast<double>(n) / few) / std::log(many / few), 0.0, 1.0);
  return {geometric(guess.narrow.low, guess.wide.low, share),
          geometric(guess.narrow.high, guess.wide.high, share)};
}

}  // namespace

double Region::Axis::length() const {
  return uniform ? range.high - range.low : std::log(range.high) - std::log(range.low);
}

double Region::Axis::at(double place) const {
  const double value =
      uniform ? std::lerp(range.low, range.high, place) : geometric(range.low, range.high, place);
  return std::clamp(value, range.low, range.high);
}

Region::Region(const ParameterTable& parameters, Index n)
    : parameters_(parameters), fixed_(parameters.start()) {
  for (Index i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    const Axis axis{i,
                    parameter.limited ? parameter.guess.bounds : default_range(parameter.guess, n),
                    parameter.uniform};
    if (!parameter.fixed() && axis.length() > 0) axes_.push_back(axis);
  }
}

// Within a well, the phase slips by at most a quarter of a turn across the data.
void Region::confine_periods(ConstSpan theta, bool all) {
  for (Axis& axis : axes_) {
    const Parameter& parameter = parameters_[axis.parameter];
    if (!confines(parameter, all)) continue;
    const double period = theta[axis.parameter];
    const double ratio = 1 + std::max(period / parameter.extent / 4, 1e-12);
    axis.range = {std::max(period / ratio, parameter.guess.bounds.low),
                  std::min(period * ratio, parameter.guess.bounds.high)};
  }
}

double Region::log_volume() const {
  double sum = 0;
  for (const Axis& axis : axes_) sum += std::log(axis.length());
  return sum;
}

Vector Region::theta(ConstSpan place) const {
  Vector values = fixed_;
  for (Index k = 0; k < dimension(); ++k) values[axes_[k].parameter] = axes_[k].at(place[k]);
  return values;
}

Vector Region::place(ConstSpan theta) const {
  Vector shares;
  shares.reserve(axes_.size());
  for (const Axis& axis : axes_) {
    const double value = std::clamp(theta[axis.parameter], axis.range.low, axis.range.high);
    shares.push_back(Axis{axis.parameter, {axis.range.low, value}, axis.uniform}.length() /
                     axis.length());
  }
  return shares;
}

}  // namespace kriga::impl
