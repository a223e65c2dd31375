#include "posterior/laplace.hpp"

namespace kriga::impl {

Site Laplace::tangent(Index i, double f) const {
  const LogCurve curve = link_.at(data_.y[i] * f);
  return site_for(i, curve.curvature, curve.slope, f, 0);
}

Site Laplace::first_site(Index i) const { return tangent(i, model_.mean().known(data_.x, i)); }

// Each label's share of the evidence is its likelihood at the mode, over the site's.
void Laplace::examine(std::span<Local> locals) {
  for (Index i = 0; i < data_.size(); ++i) {
    const double f = mean_at(i);
    const double noise = 1 / component_.sites[i].precision;
    const LogCurve curve = link_.at(data_.y[i] * f);
    locals[i] = {site_for(i, curve.curvature, curve.slope, f, 0), std::min(noise, prior_[i]),
                 curve.value - normal_log_density(component_.alpha[i] * noise, noise)};
  }
}

// From the best point, that share of the way to the posterior mean under the present sites.
Laplace::Point Laplace::towards_solution(double step) const {
  Point next{best_.alpha, best_.f};
  for (Index i = 0; i < data_.size(); ++i) {
    next.alpha[i] += step * (component_.alpha[i] - next.alpha[i]);
    next.f[i] += step * (mean_at(i) - next.f[i]);
    next.height += link_.at(data_.y[i] * next.f[i]).value -
                   next.alpha[i] * (next.f[i] - model_.mean().known(data_.x, i)) / 2;
  }
  return next;
}

// False if no step gains.
bool Laplace::climb(int halvings) {
  const double rounding = 1e-10 * (1 + std::abs(best_.height));
  for (int k = 0; k <= halvings; ++k) {
    Point next = towards_solution(std::ldexp(1, -k));
    if (!(next.height >= best_.height - rounding)) continue;
    best_ = std::move(next);
    return true;
  }
  return false;
}

// Newton's step is halved until it climbs. Further steps keep the factor, and cost O(n²).
void Laplace::advance(std::span<const Local> /*locals*/, Index sweep) {
  constexpr int most_halvings = 30;
  const Index n = data_.size();
  if (sweep == 0) {
    best_ = {Vector(n), Vector(n)};
    for (Index i = 0; i < n; ++i) best_.f[i] = model_.mean().known(data_.x, i);
    best_ = towards_solution(0);
  }
  bool climbing = climb(most_halvings);
  for (Index k = 0; climbing && k < std::min<Index>(n / 50, 4); ++k) {
    for (Index i = 0; Site & site : component_.sites) {
      site = site_for(i, site.precision, link_.at(data_.y[i] * best_.f[i]).slope, best_.f[i], 0);
      ++i;
    }
    climbing = solve_sites() && climb(1);
  }
  for (Index i = 0; i < n; ++i) component_.sites[i] = tangent(i, best_.f[i]);
}

// The evidence feels the mode through the sites' precisions τ alone, by −½ var(fᵢ) ∂τᵢ/∂fᵢ, and the
// mode moves by Σ P ∂K α.
Vector Laplace::implicit_term() {
  Vector pull = precision().diagonal();
  for (Index i = 0; i < data_.size(); ++i) {
    const double noise = 1 / component_.sites[i].precision;
    const LogCurve curve = link_.at(data_.y[i] * mean_at(i));
    const double twist = curve.curvature > least_precision(i) ? data_.y[i] * curve.twist : 0;
    pull[i] = -noise * (1 - noise * pull[i]) * twist * noise / 2;
  }
  return precision().times(pull);
}

}  // namespace kriga::impl
