#include "posterior/ep.hpp"

#include "numerics/blas.hpp"

namespace kriga::impl {

// The site whose product with the cavity has the moments of the cavity times the likelihood.
Site ExpectationPropagation::matching(Index i, const Normal& cavity, const LogCurve& tilted) const {
  const double shrunk = std::max(1 - cavity.variance * tilted.curvature, 1 / (1 + cavity.variance));
  return site_for(i, tilted.curvature / shrunk, tilted.slope, cavity.mean, cavity.variance);
}

Site ExpectationPropagation::first_site(Index i) const {
  const Normal prior{model_.mean().known(data_.x, i), prior_[i]};
  return matching(i, prior, link_.averaged(data_.y[i] * prior.mean, prior.variance));
}

// Each label's share of the evidence is its probability under the cavity, over the site's.
void ExpectationPropagation::examine(std::span<Local> locals) {
  const Vector diagonal = precision().diagonal();
  for (Index i = 0; i < data_.size(); ++i) {
    const Site& site = component_.sites[i];
    const Normal cavity = cavity_of(site, component_.alpha[i], diagonal[i]);
    const LogCurve tilted = link_.averaged(data_.y[i] * cavity.mean, cavity.variance);
    locals[i] = {
        matching(i, cavity, tilted), cavity.variance / (1 + cavity.variance * site.precision),
        tilted.value - normal_log_density(component_.alpha[i] / diagonal[i], 1 / diagonal[i])};
  }
}

// Sites that move together overshoot. The step is damped by the secant rule of Irons and Tuck
// (1969), which sizes it by how the last one altered the changes asked for.
void ExpectationPropagation::advance(std::span<const Local> locals, Index sweep) {
  constexpr double least_step = 0.3;
  Vector now;
  for (Index i = 0; i < data_.size(); ++i) {
    const auto [variance, mean] = change(i, locals[i]);
    now.insert(now.end(), {variance, mean});
  }
  if (sweep == 0) {
    step_ = 1;
  } else {
    const double shrunk = dot(last_, last_) - dot(last_, now);
    const double secant = step_ * shrunk / (shrunk - dot(last_, now) + dot(now, now));
    step_ = std::fmin(std::fmax(secant, least_step), 1);
  }
  last_ = std::move(now);
  for (Index i = 0; Site & site : component_.sites) {
    const Site& wish = locals[i++].site;
    const double precision = std::lerp(site.precision, wish.precision, step_);
    site = {precision, std::lerp(site.value, wish.value, step_ * wish.precision / precision)};
  }
}

}  // namespace kriga::impl
