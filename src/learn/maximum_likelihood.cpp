#include "learn/maximum_likelihood.hpp"

#include <cmath>
#include <memory>

#include "core/parallel.hpp"
#include "learn/monitor.hpp"
#include "learn/search_space.hpp"
#include "optimize/multistart.hpp"

namespace kriga::impl {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double agreement = 0.3;  // scores this close are taken for the same maximum
constexpr double rough_tolerance = agreement / 10;  // enough to tell maxima apart

// The objective on one set of points, as a function of the search's coordinates. It serves one
// worker.
class Landscape {
 public:
  Landscape(const Model& model, const Data& data, const SearchSpace& space, Score score,
            int thread_limit)
      : space_(space),
        inference_(model, data, thread_limit),
        scorer_(score, inference_),
        by_theta_(model.parameters().size()) {}

  // Climbs from u. The value of the result is minus the score.
  Minimum climb(Vector u, const SearchLimits& limits, Monitor& monitor, int worker) {
    const auto loss = [&](ConstSpan at, Span gradient) -> std::optional<double> {
      if (monitor.stopped()) return std::nullopt;
      const double height = score(at, gradient);
      monitor.record(inference_.component(), height, worker);
      scale(-1, as_row(gradient));
      return -height;
    };
    return minimize(loss, std::move(u), space_.box(), limits);
  }

 private:
  // −∞ where the covariance does not factorise.
  double score(ConstSpan u, Span gradient) {
    if (!inference_.try_condition(space_.theta(u))) return -infinity;
    if (space_.scale_range()) inference_.fit_scale(*space_.scale_range());
    const double value = scorer_(gradient.empty() ? gradient : by_theta_);
    space_.pull_back(inference_.component().theta, by_theta_, gradient);
    return value;
  }

  const SearchSpace& space_;
  ExactInference inference_;
  Scorer scorer_;
  Vector by_theta_;
};

// Searches on random subsets of growing size, each starting from the maxima of the one before.
// Most starts are thus tried where they are cheap.
class Learner {
 public:
  Learner(const Model& model, const Data& data, const EstimateSettings& settings,
          const Progress& progress)
      : model_(model),
        data_(data),
        settings_(settings),
        space_(model.parameters(),
               model.free_scale() && settings.score == Score::evidence && data.size() > 0),
        monitor_(model, progress),
        own_start_(space_.coordinates(settings.start.empty() ? model.parameters().start()
                                                             : settings.start)) {}

  Estimate estimate() {
    Minimum best{own_start_};
    if (data_.size() > 0 && (space_.dimension() > 0 || space_.scale_range())) {
      const Minima minima = search_up_to(data_.size());
      if (!minima.empty()) best = polished(minima[0]);
    }
    ExactInference inference(model_, data_, settings_.thread_limit);
    inference.condition(space_.theta(best.x));
    const double scale = space_.scale_range() ? inference.fit_scale(*space_.scale_range()) : 1;
    const double score = Scorer(settings_.score, inference)({});
    return {std::move(inference).component(), score, monitor_.evaluations(),
            monitor_.stopped() ? Ending::stopped : best.ending, space_.on_bound(best.x, scale)};
  }

 private:
  Minima search_up_to(Index n) {
    const Index fewer = 2 * n / 5;
    const Index enough = std::max({Index{100}, 8 * space_.dimension(), 4 * model_.mean().free_count()});
    const bool staged = settings_.starts == 0 && fewer >= enough && space_.dimension() > 0;
    Minima earlier = staged ? search_up_to(fewer) : Minima();
    if (monitor_.stopped()) return earlier;
    if (n == data_.size()) return search(data_, earlier);
    const auto order = Random(settings_.seed, Purpose::subset, 0).permutation(data_.size());
    return search(data_.subset(std::span(order).first(n)), earlier);
  }

  // A search on n points costs n³, so fewer are made as n grows; fewer again where the smaller
  // subset showed few maxima.
  [[nodiscard]] Effort effort(Index n, const Minima& earlier) const {
    if (space_.dimension() == 0) return {1, 1, agreement};
    if (settings_.starts > 0) return {settings_.starts, settings_.starts, agreement};
    const Index most = std::clamp<Index>(3000 / n, 2, 16);
    const std::size_t maxima = earlier.size();
    if (maxima == 1 && most < 4) return {1, 1, agreement};
    return {maxima == 1 || maxima == 2 ? 2 : 4, most, agreement};
  }

  // The two best earlier maxima take turns with fresh starts: the model's own, then draws. They
  // are first drawn in from the flat outskirts, where too few points may have sent them.
  [[nodiscard]] Vector start(Index index, Index n, const Minima& earlier) const {
    const Index carried = std::min<Index>(std::ssize(earlier), 2);
    if (index % 2 == 0 && index / 2 < carried) return space_.drawn_in(earlier[index / 2].x);
    const Index fresh = index - std::min(carried, (index + 1) / 2);
    if (fresh == 0) return own_start_;
    Random random(settings_.seed, Purpose::start, n * 65536 + fresh);
    return space_.draw(random, fresh % 3 != 0);
  }

  // Small problems run their searches side by side; large ones share the threads within each.
  // Only the likeliest start on all the data is taken to the full tolerance.
  Minima search(const Data& data, const Minima& earlier) {
    constexpr Index most_side_by_side = 600;
    constexpr double evaluations_each = 30;
    constexpr double overhead_flops = 2e5;  // of one evaluation
    const Effort plan = effort(data.size(), earlier);
    const double flops = evaluations_each * static_cast<double>(plan.first) *
                         (3 * conditioning_flops(model_.kernel(), data.size()) + overhead_flops);
    const bool side_by_side = data.size() <= most_side_by_side && plan.first > 1;
    const int threads = side_by_side ? threads_for(flops, settings_.thread_limit) : 1;
    std::vector<std::unique_ptr<Landscape>> landscapes(threads);
    const auto climb = [&](Index index, int worker) {
      auto& landscape = landscapes[worker];
      if (!landscape) {
        landscape = std::make_unique<Landscape>(model_, data, space_, settings_.score,
                                                side_by_side ? 1 : settings_.thread_limit);
      }
      const bool likeliest = index == 0 && data.size() == data_.size();
      const double tolerance = std::max(settings_.tolerance, likeliest ? 0 : rough_tolerance);
      return landscape->climb(start(index, data.size(), earlier), {tolerance, settings_.evaluations},
                              monitor_, worker);
    };
    return multistart(climb, plan, threads);
  }

  Minimum polished(const Minimum& best) {
    const bool rough = best.ending == Ending::converged && best.tolerance > settings_.tolerance;
    if (!rough || monitor_.stopped()) return best;
    return Landscape(model_, data_, space_, settings_.score, settings_.thread_limit)
        .climb(best.x, {settings_.tolerance, settings_.evaluations}, monitor_, 0);
  }

  const Model& model_;
  const Data& data_;
  const EstimateSettings& settings_;
  SearchSpace space_;
  Monitor monitor_;
  Vector own_start_;
};

}  // namespace

Estimate maximum_likelihood(const Model& model, const Data& data, const EstimateSettings& settings,
                            const Progress& progress) {
  return Learner(model, data, settings, progress).estimate();
}

}  // namespace kriga::impl
