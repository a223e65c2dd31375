#include "acquire/domain.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "core/error.hpp"

namespace kriga::impl {
namespace {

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

Domain::Domain(Space space) : space_(std::move(space)), polytope_(space_) {
  require(size() > 0, "the space has no parameters");
  for (Index j = 0; j < size(); ++j) {
    const Variable& variable = space_.variables()[j];
    origins_.push_back(logged(j) ? std::log(variable.low) : variable.low);
    const double width = (logged(j) ? std::log(variable.high) : variable.high) - origins_[j];
    widths_.push_back(variable.step > 0 ? steps(j) * variable.step : width);
    const auto binds = [&](const Slab& slab) { return slab.a[j] != 0; };
    if (logged(j) && width > 0 && std::ranges::any_of(slabs(), binds)) bent_.push_back(j);
  }
  if (!space_.pool().empty()) {
    list_pool();
  } else {
    require(list_grid() ? !listed_.empty() : has_a_point(),
            "the linear constraints have no solution that could be found on the parameters' steps");
  }
  std::ranges::sort(listed_);
  listed_.erase(std::ranges::unique(listed_).begin(), listed_.end());
}

void Domain::list_pool() {
  for (ConstSpan rest = space_.pool(); !rest.empty(); rest = rest.subspan(size())) {
    if (contains(rest.first(size()), 1e-9))
      listed_.emplace_back(rest.begin(), rest.begin() + size());
  }
  require(!listed_.empty(), "no point of the pool is within the bounds and constraints");
}

// False if the grid is too large to walk, or has too many valid points to score them all.
bool Domain::list_grid() {
  constexpr double most_walked = 1e5;
  constexpr std::size_t most_listed = 4096;
  double grid = 1;
  for (Index j = 0; j < size(); ++j) grid *= continuous(j) ? infinity : steps(j) + 1;
  if (grid > most_walked) return false;
  std::vector<Vector> places;
  Vector s(size());
  for (Index k = 0; k < static_cast<Index>(grid); ++k) {
    for (Index j = 0, rest = k; j < size(); ++j) {
      const Index levels = static_cast<Index>(steps(j)) + 1;
      s[j] = static_cast<double>(rest % levels) / std::max(steps(j), 1.0);
      rest /= levels;
    }
    if (polytope_.meets(s)) places.push_back(s);
    if (places.size() > most_listed) return false;
  }
  for (const Vector& place : places) listed_.push_back(point_at(place));
  return true;
}

bool Domain::has_a_point() const {
  Random random(0, Purpose::design, -4);
  Vector s(size());
  for (int draw = 0; draw < 256; ++draw) {
    std::ranges::generate(s, [&] { return random.uniform(); });
    if (spread(s, random)) return true;
  }
  return false;
}

Vector Domain::place_of(ConstSpan x) const {
  Vector s(size());
  for (Index j = 0; j < size(); ++j) {
    if (widths_[j] > 0) s[j] = ((logged(j) ? std::log(x[j]) : x[j]) - origins_[j]) / widths_[j];
  }
  return s;
}

double Domain::input_at(Index j, double s) const {
  const double step = space_.variables()[j].step;
  return origins_[j] + (step > 0 ? step * std::round(s * steps(j)) : widths_[j] * s);
}

// A search ends near a bound that it presses against, and not on it.
Vector Domain::point_at(ConstSpan s) const {
  constexpr double touching = 1e-13;
  Vector x(size());
  for (Index j = 0; j < size(); ++j) {
    const auto& [name, kind, low, high, step] = space_.variables()[j];
    double value = logged(j) ? std::exp(input_at(j, s[j])) : input_at(j, s[j]);
    if (step > 0) value = as_typed(value, std::max({-low, high, step}));
    if (step == 0 && s[j] > 1 - touching) value = high;
    x[j] = s[j] < touching ? low : std::clamp(value, low, high);
  }
  return x;
}

Matrix Domain::inputs_of(std::span<const Vector> points) const {
  Matrix u(std::ssize(points), size());
  for (Index j = 0; j < size(); ++j) {
    for (Index i = 0; i < u.rows; ++i) u(i, j) = logged(j) ? std::log(points[i][j]) : points[i][j];
  }
  return u;
}

void Domain::write_input(ConstSpan s, View row) const {
  for (Index j = 0; j < size(); ++j) row(0, j) = input_at(j, s[j]);
}

void Domain::to_z(Span s) const {
  for (const Index j : bent_) s[j] = std::expm1(widths_[j] * s[j]) / std::expm1(widths_[j]);
}

void Domain::to_s(Span z) const {
  for (const Index j : bent_) z[j] = std::log1p(z[j] * std::expm1(widths_[j])) / widths_[j];
}

double Domain::stretch(Index j, double s) const {
  if (std::ranges::count(bent_, j) == 0) return 1;
  return widths_[j] * std::exp(widths_[j] * s) / std::expm1(widths_[j]);
}

bool Domain::contains(ConstSpan x, double leeway) const {
  for (Index j = 0; j < size(); ++j) {
    const Variable& variable = space_.variables()[j];
    const double margin = 1e-9 * std::min(std::abs(x[j]), variable.high - variable.low);
    if (x[j] < variable.low - margin || x[j] > variable.high + margin) return false;
  }
  if (slabs().empty()) return true;
  Vector z = place_of(x);
  to_z(z);
  return polytope_.nearly_meets(z, leeway);
}

bool Domain::repair(Span s) const {
  for (const Index j : bent_) s[j] = std::clamp(s[j], 0.0, 1.0);
  to_z(s);
  const bool valid = polytope_.repair(s);
  to_s(s);
  return valid;
}

bool Domain::spread(Span s, Random& random) const {
  to_z(s);
  const bool valid = polytope_.spread(s, random);
  to_s(s);
  return valid;
}

Vector Domain::centre() const {
  Vector s = polytope_.centre();
  for (const Index j : bent_) s[j] = 0.5;
  return s;
}

}  // namespace kriga::impl
