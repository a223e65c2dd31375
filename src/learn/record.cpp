#include "learn/record.hpp"

#include <array>

#include "numerics/blas.hpp"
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

// Σ wᵢ · row i.
Vector average(ConstSpan rows, ConstSpan weights) {
  Vector mean(rows.size() / weights.size());
  const ConstView columns{rows.data(), std::ssize(mean), std::ssize(weights), std::ssize(mean)};
  add_product(1, columns, as_column(weights), as_column(mean));
  return mean;
}

void add_mixture(const Posterior& posterior, Report& report) {
  Vector thetas;
  Vector betas;
  Vector evidences;
  double jitter = 0;
  for (Index c = 0; const Component& component : posterior.components) {
    thetas.insert(thetas.end(), component.theta.begin(), component.theta.end());
    betas.insert(betas.end(), component.trend.beta.begin(), component.trend.beta.end());
    evidences.push_back(component.log_evidence + std::log(posterior.weights[c++]));
    jitter = std::max(jitter, component.jitter);
  }
  report.add("log_evidence", normalize_logs(evidences));
  report.add("jitter", jitter);
  report.add("components", static_cast<double>(posterior.size()));
  report.add("component_weights", posterior.weights);
  report.add("component_thetas", std::move(thetas));
  for (auto& [name, value] :
       posterior.model->mean().coefficients(average(betas, posterior.weights))) {
    report.add(std::move(name), value);
  }
}

// Sites that have not settled outrank the learner's own ending.
void add_sweeps(const Posterior& posterior, Report& report) {
  const auto& all = posterior.components;
  const bool converged = std::ranges::all_of(all, &Component::converged);
  report.add("inference", std::string(posterior.model->approximation().laplace ? "laplace" : "ep"));
  report.add("inference.sweeps",
             static_cast<double>(std::ranges::max_element(all, {}, &Component::sweeps)->sweeps));
  if (converged) return;
  Report failure;
  failure.add("converged", 0.0);
  failure.add("ending", std::string("sweep_limit"));
  for (const Report::Entry& entry : failure.entries()) report.take(entry.name, failure);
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
  for (const Node& node : found.nodes)
    nodes.insert(nodes.end(), node.theta.begin(), node.theta.end());
  const Vector medians = quantiles(nodes, solution.weights, 0.5);
  Report record = begin_record("bpo", medians, solution.primal, evaluations, found.ending,
                               near_an_end(found.region, parameters, medians));
  record.add("theta_mean", average(nodes, solution.weights));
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

Report report_on(const Fit& fit) {
  const Posterior& posterior = fit.posterior;
  const Model& model = *posterior.model;
  Report report = fit.learning->record;
  const Vector& theta = fit.learning->record.list("theta");
  const Vector& mean = fit.learning->record.list("theta_mean");
  const std::string note = report.text("learn") == "bpo" ? "  # the medians of a mixture" : "";
  report.add("n", static_cast<double>(posterior.data->size()));
  report.add("d", static_cast<double>(posterior.data->dimension()));
  report.add("kernel", model.kernel_text(theta) + note);
  report.add("mean", model.mean().text());
  report.add("likelihood", model.likelihood_text(theta) + (model.link() != nullptr ? "" : note));
  report.add("theta_names", join(names_of(model.parameters())));
  for (Index i = 0; i < model.parameters().size(); ++i) {
    report.add(model.parameters()[i].name, theta[i]);
    report.add(model.parameters()[i].name + ".mean", mean[i]);
  }
  add_mixture(posterior, report);
  if (model.link() != nullptr) add_sweeps(posterior, report);
  return report;
}

Vector theta_quantile(const Fit& fit, double level) {
  require_level(level);
  const Report& record = fit.learning->record;
  if (record.text("learn") == "ml") return record.list("theta");
  return quantiles(record.list("bpo.nodes"), record.list("bpo.weights"), level);
}

}  // namespace kriga::impl
