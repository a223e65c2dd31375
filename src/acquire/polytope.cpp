#include "acquire/polytope.hpp"

#include <cmath>

#include "core/error.hpp"
#include "optimize/projection.hpp"

namespace kriga::impl {

Polytope::Polytope(const Space& space) {
  Vector widths;
  for (const Variable& variable : space.variables()) {
    const double range = variable.high - variable.low;
    const double rounding = 1e-15 * (std::abs(variable.low) + std::abs(variable.high));
    steps_.push_back(variable.step > 0 ? std::floor((range + rounding) / variable.step + 1e-9) : 0);
    widths.push_back(variable.step > 0 ? steps_.back() * variable.step : range);
    box_.low.push_back(0);
    box_.high.push_back(widths.back() > 0 ? 1 : 0);
  }
  for (const Slab& slab : space.slabs()) add(slab, space.variables(), widths);
  survey();
}

void Polytope::add(const Slab& slab, std::span<const Variable> variables, ConstSpan widths) {
  Slab scaled = slab;
  double span = 0;
  double rounding = 0;
  for (std::size_t j = 0; j < widths.size(); ++j) {
    const double least = slab.a[j] * variables[j].low;
    span += std::abs(scaled.a[j] *= widths[j]);
    rounding += 1e-15 * std::abs(least);
    scaled.low -= least;
    scaled.high -= least;
  }
  require(scaled.low <= span + rounding && scaled.high >= -span - rounding,
          "the linear constraints have no solution within the bounds");
  if (span == 0) return;
  scale(1 / span, as_row(scaled.a));
  box_.slabs.push_back({scaled.a, scaled.low / span, scaled.high / span});
  tolerance_ += rounding / span;
}

// Far points project to corners. Their mean is valid too, the set being convex.
void Polytope::survey() {
  centre_ = box_.high;
  scale(0.5, as_row(centre_));
  if (box_.slabs.empty()) return;
  hull_ = {box_.high, box_.low};
  Random random(0, Purpose::design, -3);
  double found = 0;
  for (int draw = 0; draw < 128; ++draw) {
    Vector z(centre_.size());
    std::ranges::generate(z, [&] { return 0.5 + 2 * random.normal(); });
    if (!project(box_, z, tolerance_)) continue;
    ++found;
    for (std::size_t j = 0; j < z.size(); ++j) {
      centre_[j] += (z[j] - centre_[j]) / found;
      hull_.low[j] = std::min(hull_.low[j], z[j]);
      hull_.high[j] = std::max(hull_.high[j], z[j]);
    }
  }
  require(found > 0, "the linear constraints have no solution within the bounds");
}

bool Polytope::meets(ConstSpan z) const { return violation(box_.slabs, z) <= tolerance_; }

bool Polytope::nearly_meets(ConstSpan z, double leeway) const {
  return std::ranges::all_of(box_.slabs, [&](const Slab& slab) {
    return violation({&slab, 1}, z) <= 2 * tolerance_ + (slab.low == slab.high ? leeway : 1e-9);
  });
}

void Polytope::snap(Span z) const {
  for (std::size_t j = 0; j < z.size(); ++j) {
    z[j] = std::clamp(z[j], 0.0, box_.high[j]);
    if (steps_[j] > 0) z[j] = std::round(z[j] * steps_[j]) / steps_[j];
  }
}

// The one step of a discrete variable that lessens the violation most, if any does.
bool Polytope::step_towards_slabs(Span z) const {
  double least = violation(box_.slabs, z) - 1e-14;
  Vector best;
  for (std::size_t j = 0; j < 2 * z.size(); ++j) {
    if (steps_[j / 2] == 0) continue;
    Vector moved(z.begin(), z.end());
    moved[j / 2] += (j % 2 == 0 ? 1 : -1) / steps_[j / 2];
    snap(moved);
    if (const double miss = violation(box_.slabs, moved); miss < least) {
      least = miss;
      best = std::move(moved);
    }
  }
  std::ranges::copy(best, z.begin());
  return !best.empty();
}

// The discrete variables are rounded, and the continuous ones make up for that. Where they cannot,
// the discrete ones take single steps.
bool Polytope::repair(Span z) const {
  if (!box_.slabs.empty() && !project(box_, z, tolerance_)) return false;
  snap(z);
  for (std::size_t step = 0; !meets(z); ++step) {
    Box held = box_;
    for (std::size_t j = 0; j < z.size(); ++j) {
      if (steps_[j] > 0) held.low[j] = held.high[j] = z[j];
    }
    if (held.low != held.high && project(held, z, tolerance_)) return true;
    if (step > 2 * z.size() || !step_towards_slabs(z)) return false;
  }
  return true;
}

// A point that is not valid is moved into the hull. If it must then be projected, it is drawn in
// towards the centre, as the points of a ball would be.
bool Polytope::spread(Span z, Random& random) const {
  for (std::size_t j = 0; j < z.size(); ++j) {
    if (steps_[j] > 0) z[j] = std::floor(z[j] * (steps_[j] + 1)) / steps_[j];
  }
  if (meets(z)) return repair(z);
  for (std::size_t j = 0; j < z.size(); ++j) z[j] = std::lerp(hull_.low[j], hull_.high[j], z[j]);
  const Vector drawn(z.begin(), z.end());
  if (!project(box_, z, tolerance_)) return false;
  const double reach = std::pow(random.uniform(), 1.0 / static_cast<double>(z.size()));
  for (std::size_t j = 0; j < z.size(); ++j) {
    if (z[j] != drawn[j]) z[j] = std::lerp(centre_[j], z[j], reach);
  }
  return repair(z);
}

}  // namespace kriga::impl
