// Coordinate ascent on the dual (Hildreth 1957): the point is clamp(x − Σ λᵣ aᵣ), and each λᵣ in
// turn is solved for exactly. One slab takes one sweep.
#include "optimize/projection.hpp"

#include <cmath>

#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

// aᵀ clamp(y − λa), which falls as λ grows.
double height(const Box& box, ConstSpan a, ConstSpan y, double lambda) {
  double sum = 0;
  for (std::size_t j = 0; j < y.size(); ++j)
    sum += a[j] * std::clamp(y[j] - lambda * a[j], box.low[j], box.high[j]);
  return sum;
}

// The λ of least size that brings the height into the slab, or as near as the box allows. The
// height is linear between the values of λ at which an entry meets a bound.
double multiplier(const Box& box, const Slab& slab, ConstSpan y) {
  double reached = height(box, slab.a, y, 0);
  const double goal = std::clamp(reached, slab.low, slab.high);
  if (reached == goal) return 0;
  const double side = reached > goal ? 1 : -1;
  Vector kinks;
  for (std::size_t j = 0; j < y.size(); ++j) {
    if (slab.a[j] == 0) continue;
    for (const double bound : {box.low[j], box.high[j]})
      kinks.push_back(std::max(side * (y[j] - bound) / slab.a[j], 0.0));
  }
  std::ranges::sort(kinks);
  const auto beyond = std::ranges::partition_point(
      kinks, [&](double t) { return side * (height(box, slab.a, y, side * t) - goal) > 0; });
  const double from = beyond == kinks.begin() ? 0 : side * beyond[-1];
  if (beyond == kinks.end()) return from;
  reached = height(box, slab.a, y, from);
  const double to = side * *beyond;
  return std::lerp(from, to, (reached - goal) / (reached - height(box, slab.a, y, to)));
}

}  // namespace

double violation(std::span<const Slab> slabs, ConstSpan x) {
  double sum = 0;
  for (const Slab& slab : slabs) {
    const double value = dot(slab.a, x);
    sum += std::abs(value - std::clamp(value, slab.low, slab.high));
  }
  return sum;
}

bool project(const Box& box, Span x) {
  constexpr int patience = 200;  // sweeps in which the violation must fall by a tenth
  Vector y(x.begin(), x.end());
  Vector lambdas(box.slabs.size());
  const auto shift = [&](const Slab& slab, double by) {
    for (std::size_t j = 0; j < y.size(); ++j) y[j] += by * slab.a[j];
  };
  double earlier = HUGE_VAL;
  for (int sweep = 1;; ++sweep) {
    for (std::size_t r = 0; const Slab& slab : box.slabs) {
      shift(slab, lambdas[r]);
      lambdas[r] = multiplier(box, slab, y);
      shift(slab, -lambdas[r++]);
    }
    for (std::size_t j = 0; j < y.size(); ++j) x[j] = std::clamp(y[j], box.low[j], box.high[j]);
    const double miss = violation(box.slabs, x);
    if (miss <= 1e-13) return true;
    if (box.slabs.size() == 1) return false;
    if (sweep % patience != 0) continue;
    if (!(miss < 0.9 * earlier)) return false;
    earlier = miss;
  }
}

}  // namespace kriga::impl
