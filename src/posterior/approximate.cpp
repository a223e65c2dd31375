#include "posterior/approximate.hpp"

#include <cmath>

namespace kriga::impl {

ApproximateInference::ApproximateInference(const Model& model, const Data& data, int thread_limit,
                                           Accuracy accuracy, double rough)
    : Inference(model, data, thread_limit, {}),
      link_(*model.link()),
      accuracy_(accuracy),
      tolerance_(accuracy == Accuracy::search ? rough : 1e-6),
      k_(data.size(), Strips::Shape::lower),
      locals_(data.size()) {}

bool ApproximateInference::try_condition(ConstSpan theta) {
  prepare(theta);
  if (iterate()) return true;
  start_from({});  // a failure must not spoil the next θ
  return false;
}

void ApproximateInference::prepare(ConstSpan theta) {
  begin(theta, 0);
  prior_ = prior_variances();
  Sites& sites = component_.sites;
  for (Index i = 0; i < data_.size(); ++i) {
    for (Index k = 0; k < model_.mean().free_count(); ++k)
      prior_[i] += std::pow(model_.mean().basis(data_.x, i, k), 2);
    if (i == std::ssize(sites)) sites.push_back(first_site(i));
    sites[i].precision = std::max(sites[i].precision, least_precision(i));
  }
}

bool ApproximateInference::iterate() {
  constexpr Index search_sweeps = 100;
  const bool searching = accuracy_ == Accuracy::search;
  const Index otherwise = accuracy_ == Accuracy::full ? model_.approximation().most_sweeps : 1;
  const Index most = searching ? search_sweeps : otherwise;
  Component& c = component_;
  for (c.sweeps = 1;; ++c.sweeps) {
    if (!factorize(c.sweeps == 1) || !solve_sites()) return false;
    examine(locals_);
    c.converged = mismatch() <= tolerance_;
    if (c.converged || c.sweeps == most) break;
    advance(locals_, c.sweeps - 1);
  }
  for (const Local& local : locals_) c.log_evidence += local.log_evidence;
  return std::isfinite(c.log_evidence) && (c.converged || !searching);
}

// The first sweep forms K, and keeps it for the others.
bool ApproximateInference::factorize(bool first) {
  const auto covariance = [&](Index row, Index col, View tile, int worker) {
    const View kept = k_.tile(k_.strip_of(row), k_.strip_of(col));
    if (first) kernel_tile(row, col, kept, worker);
    std::copy_n(kept.data, kept.stride * kept.cols, tile.data);
    for (Index i = 0; row == col && i < tile.rows; ++i)
      tile(i, i) += 1 / component_.sites[row + i].precision;
  };
  return component_.factor.factorize(covariance, threads());
}

bool ApproximateInference::solve_sites() {
  Vector values(data_.size());
  std::ranges::transform(component_.sites, values.begin(), &Site::value);
  return solve(values);
}

ApproximateInference::Change ApproximateInference::change(Index i, const Local& local) const {
  const double pull = local.site.precision * (local.site.value - mean_at(i));
  return {(local.site.precision - component_.sites[i].precision) * local.variance,
          (pull - component_.alpha[i]) * std::sqrt(local.variance)};
}

// The largest change.
double ApproximateInference::mismatch() const {
  double worst = 0;
  for (Index i = 0; i < data_.size(); ++i) {
    const auto [variance, mean] = change(i, locals_[i]);
    worst = std::max({worst, std::abs(variance), std::abs(mean)});
  }
  return worst;
}

Site ApproximateInference::site_for(Index i, double precision, double slope, double mean,
                                    double variance) const {
  precision = std::clamp(precision, least_precision(i), 1.0);
  return {precision, mean + data_.y[i] * slope * (variance + 1 / precision)};
}

}  // namespace kriga::impl
