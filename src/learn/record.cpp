#include "learn/record.hpp"

#include <array>

#include "numerics/weights.hpp"

namespace kriga::impl {
namespace {

Report begin_record(std::string learn, Vector theta, double objective, Index evaluations,
                    Ending ending, const std::vector<std::string>& on_bound) {
  constexpr std::array endings{"converged", "evaluation_limit", "stopped", "time_limit"};
  Report record;
  record.add("learn", std::move(learn));
  record.add("theta", std::move(theta));
  record.add("objective", objective);
  record.add("evaluations", static_cast<double>(evaluations));
  record.add("converged", ending == Ending::converged ? 1.0 : 0.0);
  record.add("ending", std::string(endings.at(static_cast<std::size_t>(ending))));
  record.add("on_bound", join(on_bound));
  return record;
}

// `nodes` has a row of θ for each weight.
Vector quantiles(ConstSpan nodes, ConstSpan weights, double level) {
  const std::size_t size = nodes.size() / weights.size();
  Vector theta(size);
  Vector values(weights.size());
  for (std::size_t j = 0; j < size; ++j) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = nodes[i * size + j];
    theta[j] = weighted_quantile(values, weights, level);
  }
  return theta;
}

// The parameters whose median is within a twentieth of their range from an end.
std::vector<std::string> near_an_end(const Region& region, const ParameterTable& parameters,
                                     ConstSpan medians) {
  constexpr double near = 0.05;
  std::vector<std::string> names;
  for (const Region::Axis& axis : region.axes()) {
    const double median = medians[axis.parameter];
    if (median < axis.at(near) || median > axis.at(1 - near))
      names.push_back(parameters[axis.parameter].name);
  }
  return names;
}

void add_nodes(const Distribution& found, Report& record) {
  Vector risks;
  Vector volumes;
  Vector densities;
  for (std::size_t i = 0; const Node& node : found.nodes) {
    risks.push_back(node.risk);
    volumes.push_back(std::exp(node.log_volume));
    densities.push_back(std::exp(std::log(found.solution.weights[i++]) - node.log_volume));
  }
  record.add("bpo.weights", found.solution.weights);
  record.add("bpo.densities", std::move(densities));
  record.add("bpo.volumes", std::move(volumes));
  record.add("bpo.risks", std::move(risks));
}

void add_box(const Region& region, Report& record) {
  record.add("bpo.low", region.theta(Vector(region.dimension(), 0.0)));
  record.add("bpo.high", region.theta(Vector(region.dimension(), 1.0)));
}

}  // namespace

Report record_of(const Estimate& estimate, Index evaluations) {
  const Vector& theta = estimate.component.theta;
  Report record =
      begin_record("ml", theta, estimate.score, evaluations, estimate.ending, estimate.on_bound);
  record.add("theta_mean", theta);
  return record;
}

Report record_of(const Distribution& found, const BpoSettings& settings,
                 const ParameterTable& parameters, Index evaluations) {
  const Solution& solution = found.solution;
  Vector nodes;
  for (const Node& node : found.nodes) append(nodes, node.theta);
  const Vector medians = quantiles(nodes, solution.weights, 0.5);
  Report record = begin_record("bpo", medians, solution.primal, evaluations, found.ending,
                               near_an_end(found.region, parameters, medians));
  record.add("theta_mean", weighted_rows(nodes, solution.weights));
  record.add("bpo.xi", solution.xi);
  record.add("bpo.objective", solution.primal);
  record.add("bpo.dual", solution.dual);
  record.add("bpo.gap", solution.primal - solution.dual);
  record.add("bpo.mass", solution.mass);
  record.add("bpo.support", solution.support);
  record.add("bpo.effective_size", effective_size(solution.weights));
  record.add("bpo.entropy", settings.penalty.entropy);
  record.add("bpo.failures", static_cast<double>(found.failures));
  record.add("bpo.placement", std::string(found.grid ? "grid" : "sampler"));
  record.add("bpo.loss", std::string(settings.risk.loss.name()));
  record.add("bpo.penalty", std::string(settings.penalty.custom ? "custom" : "built_in"));
  add_box(found.region, record);
  record.add("bpo.nodes", std::move(nodes));
  add_nodes(found, record);
  return record;
}

Vector theta_quantile(const Fit& fit, double level) {
  require_level(level);
  const Report& record = fit.learning->record;
  if (record.text("learn") == "ml") return record.list("theta");
  return quantiles(record.list("bpo.nodes"), record.list("bpo.weights"), level);
}

}  // namespace kriga::impl
