#include "acquire/belief.hpp"

#include <cmath>

#include "core/parallel.hpp"

namespace kriga::impl {

Belief::Belief(const Posterior& given, const Menu& points, Index most_picks,
               std::optional<double> noise)
    : posterior(given),
      menu(points),
      most_picks_(most_picks),
      predictors_(threads_for(HUGE_VAL, given.thread_limit)) {
  parts_.reserve(size());
  for (Index c = 0; c < size(); ++c) parts_.push_back({LazyNormal(menu.bands(), most_picks)});
  start(noise);
}

// The noise is held above the rounding of the variances, or an exact reading would gain no end.
void Belief::start(std::optional<double> noise) {
  const auto n = static_cast<double>(posterior.data->size());
  const double each = (n + 1) * (n + posterior.model->kernel().flops());
  const Matrix floors(menu.bands(), size());
  share_out(
      menu.bands(), each * static_cast<double>(menu.x.rows * size()), [&](Index band, int worker) {
        Predictor& at = predictor(worker);
        for (Index c = 0; c < size(); ++c) {
          const Span variance = band_of(parts_[c].f.variance, band);
          at.means(posterior.components[c], menu.band(band), band_of(parts_[c].f.mean, band));
          at.variances(posterior.components[c], variance);
          floors(band, c) =
              1e-10 * std::ranges::max(at.prior_variances()) + 1e-14 * std::ranges::max(variance);
        }
      });
  for (Index c = 0; const Component& component : posterior.components) {
    double& level = parts_[c].noise;
    level = std::max(noise.value_or(component.noise_variance()) + component.jitter, 1e-250);
    for (const double floor : floors.col(c++)) level = std::max(level, floor);
  }
}

void Belief::share_out(Index count, double flops,
                       const std::function<void(Index, int)>& task) const {
  parallel_for(count, threads_for(flops, static_cast<int>(predictors_.size())), task);
}

Predictor& Belief::predictor(int worker) {
  auto& own = predictors_[worker];
  if (!own) own = std::make_unique<Predictor>(posterior, band_height);
  return *own;
}

// A label lowers the variance v by v² g₊ g₋ on average, where g is the slope of log P(±1).
double Belief::noise_at(const Part& part, Index i) const {
  const Link* link = posterior.model->link();
  if (link == nullptr) return part.noise;
  const double mu = part.f.mean[i];
  const double v = part.f.variance[i];
  const double precision = link->averaged(mu, v).slope * link->averaged(-mu, v).slope;
  return std::max(1 / std::max(precision, 1e-100) - v, 1.0);
}

void Belief::pick(Index i) {
  constexpr double most_surprise = 3;  // a component that is sure of another value is not torn
  catch_up(i / band_height, 0);
  const Matrix x(1, menu.x.cols);
  copy(menu.x.row_range(i, 1), x);
  const Index k = std::ssize(picks_);
  const double believed = mean(i);
  for (Index c = 0; Part & part : parts_) {
    if (k % panel_width == 0)
      part.picks.emplace_back(posterior, std::min(panel_width, most_picks_ - k));
    predictor(0).anchor(posterior.components[c++], x, k % panel_width, part.picks.back());
    const double noise = noise_at(part, i);
    const double surprise = (believed - part.f.mean[i]) / std::sqrt(part.f.variance[i] + noise);
    part.f.read(i, noise, std::clamp(surprise, -most_surprise, most_surprise));
  }
  picks_.push_back(i);
}

void Belief::catch_up(Index band, int worker) {
  for (Index c = 0; c < size(); ++c) {
    const auto covariance = [&](Index first, View out) {
      predictor(worker).covariances(posterior.components[c], menu.band(band),
                                    parts_[c].picks[first / panel_width], first % panel_width, out);
    };
    parts_[c].f.catch_up(band, std::cref(covariance));
  }
}

void Belief::catch_up_all() {
  share_out(menu.bands(), static_cast<double>(menu.bands()) * flops_to_catch_up(menu.bands() - 1),
            [&](Index band, int worker) { catch_up(band, worker); });
}

// Reading the factor from memory takes as long as four more columns would.
double Belief::flops_to_catch_up(Index band) const {
  const auto pending = static_cast<double>(parts_[0].f.pending(band));
  const auto n = static_cast<double>(posterior.data->size());
  const double each = (n + pending) * posterior.model->kernel().flops() +
                      2 * (pending + 4) * (n + static_cast<double>(picks_.size()));
  return pending > 0 ? each * static_cast<double>(band_height * size()) : 0;
}

}  // namespace kriga::impl
