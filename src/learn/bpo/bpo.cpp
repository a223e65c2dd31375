#include "learn/bpo/bpo.hpp"

#include <array>
#include <numeric>

#include "learn/bpo/grid.hpp"
#include "learn/bpo/sampler.hpp"
#include "learn/bpo/thinning.hpp"
#include "learn/maximum_likelihood.hpp"

namespace kriga::impl {
namespace {

constexpr Index most_axes = 1000;
constexpr Index default_grid_axes = 3;
constexpr Index usual_evaluations = 400;  // for each axis

Region region_for(const Model& model, const Data& data, const BpoSettings& settings,
                  Monitor& monitor) {
  Region region(model.parameters(), data.size());
  const auto confined = [&](const Parameter& parameter) {
    return Region::confines(parameter, settings.automatic);
  };
  if (std::ranges::any_of(model.parameters(), confined)) {
    EstimateSettings search{.seed = settings.seed, .thread_limit = settings.thread_limit};
    if (!settings.earlier.medians.empty())
      warm_start(model.parameters(), settings.earlier.medians, search);
    monitor.limit(ceil_div(settings.effort.evaluations, 4));
    region.confine_periods(maximum_likelihood(model, data, search, monitor).component.theta,
                           settings.automatic);
    monitor.limit(0);
  }
  require(region.dimension() > 0,
          "the box of learn = bpo is empty: every hyperparameter is fixed; ",
          "give one a range, or use learn = auto");
  require(region.dimension() <= most_axes, "learn = bpo takes at most ", most_axes,
          " free hyperparameters, not ", region.dimension(), "; use isotropic, or learn = ml");
  return region;
}

Index cells_for(const BpoSettings& settings, Index axes, Index evaluations) {
  require(axes <= most_grid_axes, "a grid takes at most ", most_grid_axes,
          " free hyperparameters, not ", axes, "; use bpo.placement = sampler");
  const auto most = static_cast<double>(evaluations);
  if (settings.cells == 0) {
    constexpr std::array<double, most_grid_axes> by_axes{64, 16, 10, 6, 4, 3};
    const double affordable = std::pow(most, 1 / static_cast<double>(axes)) + 1e-9;
    return static_cast<Index>(std::min(by_axes.at(axes - 1), affordable));
  }
  require(std::pow(settings.cells, axes) <= most, "bpo.grid = ", settings.cells, " on ", axes,
          " axes makes more nodes than max_evaluations allows, ", evaluations);
  return settings.cells;
}

// Predictions need little. A caller who asks for BPO on one or two axes may want the density
// itself, and gets three digits of it where they are cheap.
Index default_resolution(const BpoSettings& settings, bool grid, Index axes, Index n) {
  if (!grid) return 100;
  if (settings.automatic || axes > 2) return 200;
  return std::clamp<Index>(40'000 / std::max<Index>(n, 1), 200, 4000);
}

Index default_evaluations(const BpoSettings& settings, Index axes) {
  constexpr Index most = 100'000;
  return settings.automatic ? std::min(most, 5 * usual_evaluations * axes) : most;
}

// The earlier nodes that lie in today's box, if they hold most of the mass.
Guide guide_for(const Region& region, const Earlier& earlier) {
  Guide guide;
  const std::size_t size = earlier.medians.size();
  for (std::size_t i = 0; i < earlier.weights.size(); ++i) {
    Vector place = region.place(earlier.nodes.subspan(i * size, size));
    const bool inside =
        std::ranges::all_of(place, [](double share) { return share > 0 && share < 1; });
    if (!inside || !std::isnormal(std::max(earlier.densities[i], 0.0))) continue;
    guide.places.push_back(std::move(place));
    guide.weights.push_back(earlier.weights[i]);
    guide.densities.push_back(earlier.densities[i]);
  }
  const double mass = std::reduce(guide.weights.begin(), guide.weights.end());
  if (mass < 0.5) return {};
  scale(1 / mass, as_column(guide.weights));
  return guide;
}

Index components_for(const Model& model, const BpoSettings& settings) {
  const double each = Component::bytes(settings.readings, model);
  require(each <= settings.memory, "bpo.memory is ", settings.memory,
          " bytes, but one component takes ", each);
  const double count =
      std::min(static_cast<double>(settings.components), std::floor(settings.memory / each));
  require_memory((count + 2) * each / sizeof(double), cat(count, " components on"),
                 settings.readings);
  return static_cast<Index>(count);
}

Solution solve(const Nodes& nodes, const BpoSettings& settings, DualSolver solver) {
  if (std::ranges::all_of(nodes, &Node::failed)) {
    fail(Cause::numerical, "at none of ", nodes.size(),
         " nodes does the covariance factorise and give ",
         "a finite risk; bring the ranges of the variances nearer to the scale of y");
  }
  return solve_dual(nodes, settings.penalty, solver, settings.seed);
}

// Nodes that were cut short may all lie in a poor part of the box.
bool beats(const Node& anchor, const Nodes& nodes, const Terrain& terrain) {
  if (anchor.failed() || std::ranges::all_of(nodes, &Node::failed)) return !anchor.failed();
  return anchor.cost < mean_cost(nodes, terrain.weigh(nodes));
}

void place_nodes(const Model& model, const Data& data, const BpoSettings& settings,
                 Monitor& monitor, Distribution& found) {
  const Index axes = found.region.dimension();
  Risk risk(model, data, found.region, settings.risk, monitor, settings.thread_limit);
  Node anchor{found.region.place(model.parameters().start()), found.region.log_volume()};
  risk.evaluate(anchor, 0, false);
  const Terrain terrain{.dimension = axes,
                        .log_volume = found.region.log_volume(),
                        .threads = risk.threads(),
                        .evaluate = std::bind_front(&Risk::evaluate, &risk),
                        .evaluate_all = [&](std::span<Node> nodes) { risk.evaluate_all(nodes); },
                        .weigh =
                            [&](const Nodes& nodes) {
                              return solve(nodes, settings, DualSolver::bracketing).weights;
                            },
                        .stopped = [&] { return risk.stopped(); },
                        .anchor = anchor};
  const Guide guide = guide_for(found.region, settings.earlier);
  const bool warm = !guide.places.empty();  // which a grid cannot use
  found.grid = settings.grid.value_or((axes <= default_grid_axes && !warm) || settings.cells > 0);
  const auto [resolution, evaluations] = settings.effort;
  const NodeEffort effort{
      resolution > 0 ? resolution : default_resolution(settings, found.grid, axes, data.size()),
      evaluations > 0 ? std::max<Index>(evaluations - monitor.evaluations(), 1)
                      : default_evaluations(settings, axes)};
  Placement placed{{}, false};
  if (anchor.failed() || (!risk.stopped() && monitor.evaluations() != evaluations)) {
    placed = found.grid
                 ? refined_grid(terrain, cells_for(settings, axes, effort.evaluations), effort)
                 : tempered_sample(terrain, effort, settings.seed, guide);
  }
  if (!placed.converged && beats(anchor, placed.nodes, terrain)) placed.nodes = {anchor};
  found.nodes = std::move(placed.nodes);
  found.failures = risk.failures();
  if (!placed.converged) found.ending = monitor.ending(Ending::evaluation_limit);
}

}  // namespace

Distribution optimize_posterior(const Model& model, const Data& data, const BpoSettings& settings,
                                Monitor& monitor) {
  require(settings.penalty.entropy > 0 || settings.penalty.custom,
          "bpo.entropy is 0, and with no convex penalty the solution is a point mass; raise it, or "
          "use learn = ml");
  const Index most = components_for(model, settings);
  Distribution found{region_for(model, data, settings, monitor)};
  place_nodes(model, data, settings, monitor, found);
  found.solution = solve(found.nodes, settings, settings.solver);
  Thinned thinned = thin(found.nodes, found.solution.weights, most);
  for (const Index i : thinned.nodes) found.thetas.push_back(found.nodes[i].theta);
  found.weights = std::move(thinned.weights);
  return found;
}

Index bpo_evaluations(const Model& model, Index n) {
  return usual_evaluations * Region(model.parameters(), n).dimension();
}

}  // namespace kriga::impl
