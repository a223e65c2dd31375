#include "learn/report.hpp"

#include "numerics/weights.hpp"

namespace kriga::impl {
namespace {

void add_mixture(const Posterior& posterior, Report& report) {
  Vector thetas;
  Vector betas;
  Vector evidences;
  double jitter = 0;
  for (Index c = 0; const Component& component : posterior.components) {
    append(thetas, component.theta);
    append(betas, component.trend.beta);
    evidences.push_back(component.log_evidence + std::log(posterior.weights[c++]));
    jitter = std::max(jitter, component.jitter);
  }
  report.add("log_evidence", normalize_logs(evidences));
  report.add("jitter", jitter);
  report.add("components", static_cast<double>(posterior.size()));
  report.add("component_weights", posterior.weights);
  report.add("component_thetas", std::move(thetas));
  for (auto& [name, value] :
       posterior.model->mean().coefficients(weighted_rows(betas, posterior.weights))) {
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

}  // namespace kriga::impl
