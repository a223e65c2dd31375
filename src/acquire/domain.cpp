#include "acquire/domain.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "core/error.hpp"
#include "optimize/projection.hpp"

namespace kriga::impl {
namespace {

constexpr double slack = 1e-9;

// To 15 digits of `size`, so that three steps of 0.1 are 0.3.
double as_typed(double value, double size) {
  const int places = 14 - static_cast<int>(std::floor(std::log10(size)));
  if (places < 0 || places > 40) return value;
  std::array<char, 64> text{};
  std::from_chars(
      text.data(),
      std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed, places).ptr, value);
  return value + 0.0;  // no −0
}

}  // namespace

Domain::Domain(Space space) : space_(std::move(space)) {
  require(size() > 0, "the space has no parameters");
  for (Index j = 0; const Variable& variable : space_.variables()) {
    const bool constrained =
        std::ranges::any_of(space_.slabs(), [&](const Slab& slab) { return slab.a[j] != 0; });
    by_log_.push_back(variable.kind == Variable::Kind::log && !constrained ? 1 : 0);
    steps_.push_back(
        variable.step > 0 ? std::floor((variable.high - variable.low) / variable.step + slack) : 0);
    origins_.push_back(by_log_[j] != 0 ? std::log(variable.low) : variable.low);
    const double width =
        by_log_[j] != 0 ? std::log(variable.high) - origins_[j] : variable.high - variable.low;
    widths_.push_back(variable.step > 0 ? steps_[j] * variable.step : width);
    cube_.low.push_back(0);
    cube_.high.push_back(widths_[j++] > 0 ? 1 : 0);
  }
  for (const Slab& slab : space_.slabs()) cube_.slabs.push_back(in_cube(slab));
  find_centre();
  list_points();
}

// Scaled so that the cube spans a height of 1.
Slab Domain::in_cube(const Slab& slab) const {
  Slab scaled{Vector(size()), slab.low, slab.high};
  double span = 0;
  double rounding = 0;
  for (Index j = 0; j < size(); ++j) {
    span += std::abs(scaled.a[j] = slab.a[j] * widths_[j]);
    rounding += 1e-15 * std::abs(slab.a[j] * origins_[j]);
    scaled.low -= slab.a[j] * origins_[j];
    scaled.high -= slab.a[j] * origins_[j];
  }
  if (scaled.low <= rounding && scaled.high >= -rounding && span == 0) return {scaled.a, 0, 0};
  if (span == 0) return scaled;
  for (double& entry : scaled.a) entry /= span;
  return {scaled.a, scaled.low / span, scaled.high / span};
}

// The mean of some projections, which is valid too, the set being convex.
void Domain::find_centre() {
  constexpr int draws = 64;
  centre_ = cube_.high;
  scale(0.5, as_row(centre_));
  if (cube_.slabs.empty()) return;
  Random random(0, Purpose::design, -3);
  std::ranges::fill(centre_, 0);
  bool valid = false;
  for (int k = 0; k < draws; ++k) {
    Vector s(size());
    std::ranges::generate(s, [&] { return random.uniform(); });
    require(project(cube_, s), "the linear constraints have no solution within the bounds");
    for (Index j = 0; j < size(); ++j) centre_[j] += s[j] / draws;
    valid = valid || repair(s);
  }
  require(valid || !space_.pool().empty(),
          "the linear constraints have no solution that could be found on the parameters' steps");
}

void Domain::list_points() {
  constexpr double most_listed = 4096;
  for (ConstSpan rest = space_.pool(); !rest.empty(); rest = rest.subspan(size())) {
    if (contains(rest.first(size()))) listed_.emplace_back(rest.begin(), rest.begin() + size());
  }
  require(space_.pool().empty() || !listed_.empty(),
          "no point of the pool is within the bounds and constraints");
  double grid = 1;
  for (Index j = 0; j < size(); ++j) grid *= continuous(j) ? HUGE_VAL : steps_[j] + 1;
  for (Index k = 0; space_.pool().empty() && grid <= most_listed && k < static_cast<Index>(grid);
       ++k) {
    Vector s(size());
    for (Index j = 0, rest = k; j < size(); ++j) {
      const Index levels = static_cast<Index>(steps_[j]) + 1;
      s[j] = static_cast<double>(rest % levels) / std::max(steps_[j], 1.0);
      rest /= levels;
    }
    if (violation(cube_.slabs, s) <= 1e-13) listed_.push_back(point_at(s));
  }
  std::ranges::sort(listed_);
  listed_.erase(std::ranges::unique(listed_).begin(), listed_.end());
}

Vector Domain::place_of(ConstSpan x) const {
  Vector s(size());
  for (Index j = 0; j < size(); ++j) {
    if (widths_[j] > 0)
      s[j] = ((by_log_[j] != 0 ? std::log(x[j]) : x[j]) - origins_[j]) / widths_[j];
  }
  return s;
}

double Domain::value_at(Index j, double s) const {
  const Variable& variable = space_.variables()[j];
  return steps_[j] > 0 ? variable.low + variable.step * std::round(s * steps_[j])
                       : origins_[j] + widths_[j] * s;
}

// A search ends near a bound that it presses against, and not on it.
Vector Domain::point_at(ConstSpan s) const {
  constexpr double touching = 1e-13;
  Vector x(size());
  for (Index j = 0; const Variable& variable : space_.variables()) {
    double value = by_log_[j] != 0 ? std::exp(value_at(j, s[j])) : value_at(j, s[j]);
    if (variable.step > 0)
      value = as_typed(value, std::max({-variable.low, variable.high, variable.step}));
    if (variable.step == 0 && s[j] > 1 - touching) value = variable.high;
    x[j] = s[j] < touching ? variable.low : std::clamp(value, variable.low, variable.high);
    ++j;
  }
  return x;
}

Matrix Domain::inputs_of(std::span<const Vector> points) const {
  Matrix u(std::ssize(points), size());
  for (Index j = 0; j < size(); ++j) {
    const bool logged = space_.variables()[j].kind == Variable::Kind::log;
    for (Index i = 0; i < u.rows; ++i) u(i, j) = logged ? std::log(points[i][j]) : points[i][j];
  }
  return u;
}

void Domain::write_input(ConstSpan s, View row) const {
  for (Index j = 0; j < size(); ++j) {
    const Variable& variable = space_.variables()[j];
    const double value = value_at(j, s[j]);
    row(0, j) = variable.kind == Variable::Kind::log && by_log_[j] == 0
                    ? std::log(std::max(value, variable.low))
                    : value;
  }
}

double Domain::slope(Index j, double u) const {
  const bool bent = space_.variables()[j].kind == Variable::Kind::log && by_log_[j] == 0;
  return bent ? widths_[j] * std::exp(-u) : widths_[j];
}

bool Domain::contains(ConstSpan x) const {
  for (Index j = 0; const Variable& variable : space_.variables()) {
    const double margin = slack * std::min({std::abs(x[j]), variable.high - variable.low});
    if (x[j] < variable.low - margin || x[j++] > variable.high + margin) return false;
  }
  return cube_.slabs.empty() || violation(cube_.slabs, place_of(x)) <= slack;
}

void Domain::snap(Span s) const {
  for (Index j = 0; j < size(); ++j) {
    s[j] = std::clamp(s[j], 0.0, cube_.high[j]);
    if (steps_[j] > 0) s[j] = std::round(s[j] * steps_[j]) / steps_[j];
  }
}

// The one step of a discrete variable that lessens the violation most, if any does.
bool Domain::step_towards_slabs(Span s) const {
  double least = violation(cube_.slabs, s) - 1e-14;
  Vector best;
  for (Index j = 0; j < 2 * size(); ++j) {
    if (steps_[j / 2] == 0) continue;
    Vector moved(s.begin(), s.end());
    moved[j / 2] += (j % 2 == 0 ? 1 : -1) / steps_[j / 2];
    snap(moved);
    if (const double miss = violation(cube_.slabs, moved); miss < least) {
      least = miss;
      best = std::move(moved);
    }
  }
  std::ranges::copy(best, s.begin());
  return !best.empty();
}

// The discrete variables are rounded, and the continuous ones make up for that. Where they cannot,
// the discrete ones take single steps.
bool Domain::repair(Span s) const {
  if (!cube_.slabs.empty() && !project(cube_, s)) return false;
  snap(s);
  for (Index step = 0; violation(cube_.slabs, s) > 1e-13; ++step) {
    Box held = cube_;
    for (Index j = 0; j < size(); ++j) {
      if (steps_[j] > 0) held.low[j] = held.high[j] = s[j];
    }
    if (held.low != held.high && project(held, s)) return true;
    if (step > 2 * size() || !step_towards_slabs(s)) return false;
  }
  return true;
}

// Projections pile up on the boundary, so they are drawn in as the points of a ball would be.
bool Domain::spread(Span s, Random& random) const {
  for (Index j = 0; j < size(); ++j) {
    if (steps_[j] > 0) s[j] = std::floor(s[j] * (steps_[j] + 1)) / steps_[j];
  }
  if (cube_.slabs.empty() || violation(cube_.slabs, s) == 0) return repair(s);
  const Vector drawn(s.begin(), s.end());
  if (!project(cube_, s)) return false;
  const double reach = std::pow(random.uniform(), 1.0 / static_cast<double>(size()));
  for (Index j = 0; j < size(); ++j) {
    if (s[j] != drawn[j]) s[j] = std::lerp(centre_[j], s[j], reach);
  }
  return repair(s);
}

}  // namespace kriga::impl
