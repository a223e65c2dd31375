#include "model/parameters.hpp"

#include <cmath>

namespace kriga::impl {
namespace {

// The usual powers are far quicker without pow.
double raised(double value, double power) {
  if (power == 0) return 1;
  if (power == 1) return value;
  if (power == -2) return 1 / value / value;
  return power == -3 ? 1 / value / value / value : std::pow(value, power);
}

bool contains(Interval interval, double value) {
  return value >= interval.low && value <= interval.high;
}

Interval clamped(Interval interval, Interval to) {
  return {std::clamp(interval.low, to.low, to.high), std::clamp(interval.high, to.low, to.high)};
}

Interval reaching(Interval interval, double value, double room) {
  return {std::min(interval.low, value / room), std::max(interval.high, value * room)};
}

template <class Map>
Guess mapped(const Guess& guess, const Map& map) {
  const auto image = [&map](Interval interval) {
    const auto [low, high] = std::minmax({map(interval.low), map(interval.high)});
    return Interval{low, high};
  };
  return {map(guess.start), image(guess.likely), image(guess.narrow), image(guess.wide),
          image(guess.bounds)};
}

// Keeps the rest within the bounds.
void settle(Guess& guess) {
  guess.start = std::clamp(guess.start, guess.bounds.low, guess.bounds.high);
  for (Interval* range : {&guess.likely, &guess.narrow, &guess.wide})
    *range = clamped(*range, guess.bounds);
}

std::string illegal(const Parameter& parameter, double value) {
  const Interval domain = parameter.domain;
  if (value < 0 && domain.low == 0) return cat(parameter.name, " cannot be negative (", value, ")");
  if (value <= 0) return cat(parameter.name, " must be positive, not ", value);
  return cat(parameter.name, " must lie in [", domain.low, ", ", domain.high, "], not at ", value);
}

void set_bounds(Parameter& parameter, const Setting& setting, Interval range) {
  const Place& place = setting.place;
  place.require(range.low != 0 || range.high == 0 || setting.uniform,
                "a log-uniform range cannot reach 0; raise the bound or add 'uniform'");
  if (range.low == 0 && range.high > 0) range.low = std::min(parameter.domain.low, range.high);
  for (const double end : {range.low, range.high}) {
    if (!contains(parameter.domain, end)) place.fail(illegal(parameter, end));
  }
  Guess& guess = parameter.guess;
  guess.bounds = range;
  guess.likely = clamped(guess.likely, range);
  if (guess.likely.low == guess.likely.high) {  // the caller knows better than the data
    guess.likely = {setting.uniform ? std::max(range.low, range.high / 1000) : range.low,
                    range.high};
  }
  if (!contains(range, guess.start)) {
    guess.start = std::sqrt(guess.likely.low) * std::sqrt(guess.likely.high);
  }
  parameter.uniform = setting.uniform;
}

void set_value(Parameter& parameter, const Setting& setting, double value) {
  constexpr double room = 100;  // that default bounds leave around a start
  if (!contains(parameter.domain, value)) setting.place.fail(illegal(parameter, value));
  Guess& guess = parameter.guess;
  if (setting.fixed) {
    guess = Guess::exactly(value);
  } else if (setting.range) {
    setting.place.require(contains(guess.bounds, value), "the start ", value,
                          " lies outside its bounds");
  } else {
    setting.place.require(value > 0, "a start must be positive; write = 0 to fix ", parameter.name);
    guess.bounds = clamped(reaching(guess.bounds, value, room), parameter.domain);
    for (Interval* range : {&guess.narrow, &guess.wide})
      *range = reaching(*range, value, std::sqrt(room));
  }
  guess.start = value;
  parameter.informed = true;
}

}  // namespace

Guess Guess::times(double unit) const {
  return mapped(*this, [unit](double value) { return value * unit; });
}

Guess Guess::to_the(double power) const {
  return mapped(*this, [power](double value) { return raised(value, power); });
}

Index ParameterTable::add(Parameter parameter, const Setting* setting, std::size_t k) {
  parameter.guess.bounds = clamped(parameter.guess.bounds, parameter.domain);
  if (setting != nullptr) {
    if (setting->range) set_bounds(parameter, *setting, *setting->range);
    if (!setting->values.empty()) set_value(parameter, *setting, setting->value(k));
    parameter.limited = setting->fixed || setting->range;
  }
  settle(parameter.guess);
  rows_.push_back(std::move(parameter));
  return size() - 1;
}

Vector ParameterTable::start() const {
  Vector theta;
  theta.reserve(rows_.size());
  for (const Parameter& row : rows_) theta.push_back(row.guess.start);
  return theta;
}

void ParameterTable::check(ConstSpan theta, std::string_view argument) const {
  require(theta.size() == rows_.size(), argument, " has ", theta.size(),
          " entries, but the model has ", size(), " hyperparameters");
  for (Index i = 0; i < size(); ++i) {
    if (contains(rows_[i].domain, theta[i])) continue;
    fail(Cause::invalid_argument, argument, "[", i, "]: ", illegal(rows_[i], theta[i]));
  }
}

void ParameterTable::to_coefficients(ConstSpan theta, Span coefficients) const {
  for (Index i = 0; i < size(); ++i) {
    const double value = raised(theta[i], rows_[i].power);
    for (const Index slot : rows_[i].slots) coefficients[slot] = value;
  }
}

void ParameterTable::pull_back(ConstSpan theta, ConstSpan by_coefficient, Span by_theta) const {
  for (Index i = 0; i < size(); ++i) {
    double sum = 0;
    for (const Index slot : rows_[i].slots) sum += by_coefficient[slot];
    by_theta[i] = sum * rows_[i].power * raised(theta[i], rows_[i].power - 1);
  }
}

void ParameterTable::rescale(double c, Span theta) const {
  for (Index i = 0; i < size(); ++i) {
    if (rows_[i].scale_power != 0) theta[i] *= raised(c, rows_[i].scale_power);
  }
}

std::string FormulaText::print(ConstSpan theta) const {
  std::string text = pieces_[0];
  for (std::size_t i = 0; i < gaps_.size(); ++i) text += cat(theta[gaps_[i]], pieces_[i + 1]);
  return text;
}

}  // namespace kriga::impl
