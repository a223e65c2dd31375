#include "acquire/belief.hpp"

#include <cmath>

#include "core/parallel.hpp"

namespace kriga::impl {

Belief::Belief(const Posterior& given, const Menu& points, Index most_picks,
               std::optional<double> noise)
    : posterior(given),
      menu(points),
      most_picks_(most_picks),
      predictors_(threads_for(infinity, given.thread_limit)) {
  parts_.reserve(size());
  for (Index c = 0; c < size(); ++c) parts_.push_back({LazyNormal(menu.bands(), most_picks)});
  // Without them, each pick costs two solves with L, and each band its kernel with the data again.
  constexpr Index most_kept = Index{1} << 24U;
  const Index entries =
      size() * menu.x.rows * (given.data->size() + given.model->mean().free_count());
  if (most_picks > 1 && given.data->size() > 0 && entries <= most_kept)
    whitened_ = allocate(entries);
  start(noise);
}

View Belief::whitened(Index c, Index band) const {
  const Index width = posterior.data->size() + posterior.model->mean().free_count();
  return {whitened_.get() + (c * menu.bands() + band) * band_height * width, band_height, width,
          band_height};
}

// The noise is held above the rounding of the variances, or an exact reading would gain no end.
void Belief::start(std::optional<double> noise) {
  const auto n = static_cast<double>(posterior.data->size());
  const double each = (n + 1) * (n + posterior.model->kernel().flops());
  const Index batch = posterior.components[0].factor.batch_size(menu.x.rows);
  const Matrix floors(ceil_div(menu.x.rows, batch), size());
  std::vector<std::optional<Predictor>> predictors(predictors_.size());
  share_out(
      floors.rows, each * static_cast<double>(menu.x.rows * size()), [&](Index task, int worker) {
        auto& at = predictors[worker];
        if (!at) at.emplace(posterior, std::min(batch, menu.x.rows));
        const Index first = task * batch;
        const ConstView x = menu.x.row_range(first, std::min(batch, menu.x.rows - first));
        for (Index c = 0; c < size(); ++c) {
          const Span variance = Span(parts_[c].f.variance).subspan(first, x.rows);
          at->means(posterior.components[c], x, Span(parts_[c].f.mean).subspan(first, x.rows));
          at->variances(posterior.components[c], variance);
          floors(task, c) =
              1e-10 * std::ranges::max(at->prior_variances()) + 1e-14 * std::ranges::max(variance);
          for (Index i = 0; whitened_ && i < x.rows; i += band_height) {
            const View kept = whitened(c, (first + i) / band_height);
            copy(at->v().row_range(i, band_height), kept);
            copy(at->t().row_range(i, band_height), kept.col_range(at->v().cols, at->t().cols));
          }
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

// Makes point i the component's next anchor.
void Belief::anchor(Index c, Index i) {
  const Index k = std::ssize(picks_);
  const Index row = k % panel_width;
  if (row == 0) parts_[c].picks.emplace_back(posterior, std::min(panel_width, most_picks_ - k));
  const Anchors& anchors = parts_[c].picks.back();
  const Matrix x(1, menu.x.cols);
  copy(menu.x.row_range(i, 1), x);
  if (!whitened_) return predictor(0).anchor(posterior.components[c], x, row, anchors);
  const ConstView kept = whitened(c, i / band_height).row_range(i % band_height, 1);
  copy(x, anchors.x.row_range(row, 1));
  copy(kept.col_range(0, anchors.w.cols), anchors.w.row_range(row, 1));
  copy(kept.col_range(anchors.w.cols, anchors.g.cols), anchors.g.row_range(row, 1));
}

void Belief::pick(Index i) {
  constexpr double most_surprise = 3;  // a component that is sure of another value is not torn
  catch_up(i / band_height, 0);

  const double believed = mean(i);
  for (Index c = 0; Part & part : parts_) {
    anchor(c++, i);
    const double noise = noise_at(part, i);
    const double surprise = (believed - part.f.mean[i]) / std::sqrt(part.f.variance[i] + noise);
    part.f.read(i, noise, std::clamp(surprise, -most_surprise, most_surprise));
  }
  picks_.push_back(i);
}

void Belief::catch_up(Index band, int worker) {
  for (Index c = 0; c < size(); ++c) {
    const auto covariance = [&](Index first, View out) {
      const Component& component = posterior.components[c];
      const Anchors& picks = parts_[c].picks[first / panel_width];
      Predictor& at = predictor(worker);
      if (!whitened_)
        return at.covariances(component, menu.band(band), picks, first % panel_width, out);
      const ConstView kept = whitened(c, band);
      at.covariances(component, menu.band(band), kept.col_range(0, picks.w.cols),
                     kept.col_range(picks.w.cols, picks.g.cols), picks, first % panel_width, out);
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
  const double each = ((whitened_ ? 0 : n) + pending) * posterior.model->kernel().flops() +
                      2 * (pending + 4) * (n + static_cast<double>(picks_.size()));
  return pending > 0 ? each * static_cast<double>(band_height * size()) : 0;
}

}  // namespace kriga::impl
