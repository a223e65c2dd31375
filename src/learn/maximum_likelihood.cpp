#include "learn/maximum_likelihood.hpp"

#include <cmath>
#include <memory>

#include "core/parallel.hpp"
#include "learn/prior.hpp"
#include "learn/search_space.hpp"
#include "optimize/multistart.hpp"
#include "posterior/conditioning.hpp"

namespace kriga::impl {
namespace {

constexpr double agreement = 0.3;  // scores this close are taken for the same maximum
constexpr double rough_tolerance = agreement / 10;  // enough to tell maxima apart

struct Problem {
  const Model& model;
  const EstimateSettings& settings;
  SearchSpace space;
  Prior prior;
  Monitor& monitor;
};

// The objective on one set of points, as a function of the search's coordinates. It serves one
// worker.
class Landscape {
 public:
  Landscape(Problem& problem, const Data& data, int thread_limit)
      : problem_(problem),
        inference_(make_inference(problem.model, data, thread_limit, Accuracy::search)),
        scorer_(problem.settings.score, *inference_),
        by_theta_(problem.model.parameters().size()) {}

  // Climbs from u. The value of the result is minus the score.
  Minimum climb(Vector u, double tolerance, int worker) {
    const auto loss = [&](ConstSpan at, Span gradient) -> std::optional<double> {
      if (problem_.monitor.stopped()) return std::nullopt;
      const double height = score(at, gradient, worker);
      scale(-1, as_row(gradient));
      return -height;
    };
    inference_->start_from({});  // what this worker did before must not matter
    const double curvature = std::sqrt(inference_->component().factor.size());
    return minimize(loss, std::move(u), problem_.space.box(),
                    {tolerance, problem_.settings.evaluations, curvature});
  }

  // One evaluation; −∞ where the covariance does not factorise. An empty gradient is skipped.
  double score(ConstSpan u, Span gradient, int worker) {
    const SearchSpace& space = problem_.space;
    const Component& at = inference_->component();
    double value = -infinity;
    if (inference_->try_condition(space.theta(u))) {
      if (const auto range = space.scale_range()) inference_->fit_scale(*range);
      const Span by_theta = gradient.empty() ? gradient : by_theta_;
      value = scorer_(by_theta);
      value += problem_.prior.log_density(at.theta, by_theta);
      if (!gradient.empty()) space.pull_back(at.theta, by_theta, gradient);
    }
    const double log_evidence = std::isfinite(value) ? at.log_evidence : value;
    problem_.monitor.record({at.factor.size(), at.theta, value, log_evidence}, worker);
    return value;
  }

 private:
  Problem& problem_;
  std::unique_ptr<Inference> inference_;
  Scorer scorer_;
  Vector by_theta_;
};

// Searches on random subsets of growing size, each starting from the maxima of the one before.
// Most starts are thus tried where they are cheap.
class Learner : Problem {
 public:
  Learner(const Model& open, const Data& data, const EstimateSettings& wanted, Monitor& watching)
      : Problem{open,
                wanted,
                {open.parameters(),
                 open.free_scale() && wanted.score == Score::evidence && data.size() > 0},
                wanted.prior ? Prior(open) : Prior(),
                watching},
        data_(data),
        own_start_(space.coordinates(settings.start.empty() ? model.parameters().start()
                                                            : settings.start)) {}

  Estimate estimate() {
    Minimum best{own_start_};
    if (data_.size() > 0 && (space.dimension() > 0 || space.scale_range())) {
      const Minima minima = search_up_to(data_.size());
      if (!minima.empty()) best = refined(minima[0]);
    }
    const auto inference = make_inference(model, data_, settings.thread_limit, Accuracy::full);
    inference->condition(space.theta(best.x));
    const auto range = space.scale_range();
    const double scale = range ? inference->fit_scale(*range) : 1;
    // The model is then to the last bit the one that its θ gives, in a formula or a file.
    if (range) inference->condition(Vector(inference->component().theta));
    const double score = Scorer(settings.score, *inference)({}) +
                         prior.log_density(inference->component().theta, {});
    return {std::move(*inference).component(), score, monitor.ending(best.ending),
            space.on_bound(best.x, scale)};
  }

 private:
  Minima search_up_to(Index n) {
    const Index fewer = 2 * n / 5;
    const Index enough =
        std::max({Index{100}, 8 * space.dimension(), 4 * model.mean().free_count()});
    const bool staged = settings.starts == 0 && fewer >= enough && space.dimension() > 0;
    Minima earlier = staged ? search_up_to(fewer) : Minima();
    if (monitor.stopped()) return earlier;
    if (n == data_.size()) return search(data_, earlier);
    const auto order = Random(settings.seed, Purpose::subset, 0).permutation(data_.size());
    return search(data_.subset(std::span(order).first(n)), earlier);
  }

  // A search on n points costs n³, so fewer are made as n grows; fewer again where the smaller
  // subset showed few maxima, or where there is no noise to vie with the kernel.
  [[nodiscard]] Effort effort(Index n, const Minima& earlier) const {
    if (space.dimension() == 0) return {1, 1, agreement};
    if (settings.starts > 0) return {settings.starts, settings.starts, agreement};
    const Index most = std::clamp<Index>(3000 / n, 2, 16);
    const std::size_t maxima = earlier.size();
    if (maxima == 1 && most < 4) return {1, 1, agreement};
    const bool few = maxima == 1 || maxima == 2 || model.link() != nullptr;
    return {few ? 2 : 4, most, agreement};
  }

  // The two best earlier maxima take turns with fresh starts: the model's own, then draws. They
  // are first drawn in from the flat outskirts, where too few points may have sent them.
  [[nodiscard]] Vector start(Index index, Index n, const Minima& earlier) const {
    const Index carried = std::min<Index>(std::ssize(earlier), 2);
    if (index % 2 == 0 && index / 2 < carried) return space.drawn_in(earlier[index / 2].x);
    const Index fresh = index - std::min(carried, (index + 1) / 2);
    if (fresh == 0) return own_start_;
    Random random(settings.seed, Purpose::start, n * 65536 + fresh);
    return space.draw(random, fresh % 3 != 0);
  }

  // Small problems run their searches side by side; large ones share the threads within each.
  // Only the likeliest start on all the data is taken to the full tolerance.
  Minima search(const Data& data, const Minima& earlier) {
    constexpr Index most_side_by_side = 600;
    constexpr double evaluations_each = 30;
    constexpr double overhead_flops = 2e4;  // of one evaluation
    const Effort plan = effort(data.size(), earlier);
    const double flops = evaluations_each * static_cast<double>(plan.first) *
                         (3 * conditioning_flops(model, data.size()) + overhead_flops);
    const bool side_by_side =
        data.size() <= most_side_by_side && plan.first > 1 && !monitor.limited();
    const int threads = side_by_side ? threads_for(flops, settings.thread_limit) : 1;
    Problem& problem = *this;
    std::vector<std::unique_ptr<Landscape>> landscapes(threads);
    const auto climb = [&](Index index, int worker) {
      auto& landscape = landscapes[worker];
      if (!landscape) {
        landscape =
            std::make_unique<Landscape>(problem, data, side_by_side ? 1 : settings.thread_limit);
      }
      const bool likeliest = index == 0 && data.size() == data_.size();
      const double tolerance = std::max(settings.tolerance, likeliest ? 0 : rough_tolerance);
      return landscape->climb(start(index, data.size(), earlier), tolerance, worker);
    };
    return multistart(climb, plan, threads);
  }

  // The highest probe that stands above the rung before it, and so on another hill than `best`.
  Minimum finer_hill(const Minimum& best, Landscape& landscape) const {
    Minimum probe;
    for (const auto& ladder : space.finer_than(best.x)) {
      double before = -infinity;
      for (const Vector& u : ladder) {
        if (monitor.stopped()) return probe;
        const double value = -landscape.score(u, {}, 0);
        if (value < before && value < probe.value) probe = {u, value};
        before = value;
      }
    }
    return probe;
  }

  // A warm start may be stuck where other data left it. Then the model's own start beats its end.
  Minimum unless_stale(Minimum best, Landscape& landscape) const {
    const Vector fresh = space.coordinates(model.parameters().start());
    if (monitor.stopped() || -landscape.score(fresh, {}, 0) >= best.value) return best;
    return monitor.stopped() ? Minimum{fresh} : landscape.climb(fresh, settings.tolerance, 0);
  }

  // Starts that take fine detail for noise all agree on a long lengthscale, and a subset may not
  // show the detail at all. So shorter scales are probed on all the data, and a hill there is
  // climbed if it comes close. Last, a rough maximum is taken to the full tolerance.
  Minimum refined(Minimum best) {
    const double close =
        (model.link() != nullptr ? 0.02 : 0.25) * static_cast<double>(data_.size());
    Landscape landscape(*this, data_, settings.thread_limit);
    if (settings.warm) best = unless_stale(std::move(best), landscape);
    Minimum probe = settings.starts == 0 || settings.warm ? finer_hill(best, landscape) : Minimum();
    if (probe.value < best.value + close && !monitor.stopped()) {
      probe = landscape.climb(probe.x, std::max(settings.tolerance, rough_tolerance), 0);
    }
    if (probe.value < best.value - agreement) best = probe;
    const bool rough = best.ending == Ending::converged && best.tolerance > settings.tolerance;
    return rough && !monitor.stopped() ? landscape.climb(best.x, settings.tolerance, 0) : best;
  }

  const Data& data_;
  Vector own_start_;
};

}  // namespace

void warm_start(const ParameterTable& parameters, ConstSpan theta, EstimateSettings& settings) {
  constexpr double slack = 1000;  // bounds move with the data and the scale
  settings.start = parameters.start();
  for (Index i = 0; i < parameters.size(); ++i) {
    const Interval bounds = parameters[i].guess.bounds;
    const bool near = theta[i] >= bounds.low / slack && theta[i] <= bounds.high * slack;
    if (near || parameters[i].scale_power != 0) settings.start[i] = theta[i];
  }
  settings.starts = std::max<Index>(settings.starts, 1);
  settings.warm = true;
}

Estimate maximum_likelihood(const Model& model, const Data& data, const EstimateSettings& settings,
                            Monitor& monitor) {
  return Learner(model, data, settings, monitor).estimate();
}

}  // namespace kriga::impl
