#include "learn/fit.hpp"

#include <array>
#include <cmath>

#include "learn/maximum_likelihood.hpp"

namespace kriga::impl {
namespace {

using enum OptionType;

constexpr double unbounded = std::numeric_limits<double>::infinity();

template <auto Parse>
constexpr Option formula_option(std::string_view name, std::string_view fallback,
                                std::string_view help) {
  return {name, formula, fallback, help, 0, 0, "", [](std::string_view text) { Parse(text); }};
}

constexpr std::array gp_options{
    formula_option<parse_kernel>("kernel", "matern52", "The covariance function."),
    formula_option<parse_mean>("mean", "constant", "The prior mean."),
    formula_option<parse_likelihood>("likelihood", "gaussian", "The noise in y."),
    formula_option<parse_hyperparameters>(
        "hyperparameters", "",
        "Values, starts and bounds by full name; they outrank the formulas'."),
    Option{"learn", choice, "auto", "How free hyperparameters are learned; `auto` chooses `ml`.", 0,
           0, "auto, ml"},
    Option{"seed", integer, "0", "Keys the random starts and subsets.", -unbounded, unbounded},
    Option{"threads", integer, "0",
           "The most threads for the fit and for later calls on the model; 0 is the cores that the "
           "process may use.",
           0, 1024},
    Option{"ml.objective", choice, "evidence", "The log probability to maximise.", 0, 0,
           "evidence, leave_one_out"},
    Option{"ml.starts", integer, "0", "Local searches to begin; 0 lets the problem decide.", 0,
           10'000},
    Option{"ml.start", reals, "", "A first start for all of θ, such as another fit's `theta`."},
    Option{"ml.tolerance", real, "0.001", "The gain in the objective below which a search ends.",
           1e-12, 1},
    Option{"ml.max_evaluations", integer, "1000", "The most evaluations in one local search.", 1,
           1e9},
};

EstimateSettings estimate_settings(const Options& options) {
  const bool evidence = options.get<std::string>("ml.objective") == "evidence";
  return {.score = evidence ? Score::evidence : Score::leave_one_out,
          .starts = options.get<Index>("ml.starts"),
          .evaluations = options.get<Index>("ml.max_evaluations"),
          .tolerance = options.get<double>("ml.tolerance"),
          .start = options.get<Vector>("ml.start"),
          .seed = options.get<Index>("seed"),
          .thread_limit = static_cast<int>(options.get<Index>("threads"))};
}

void require_matrices(double count, std::string_view job, Index n) {
  require_memory(count * static_cast<double>(n) * static_cast<double>(n), job, n);
}

std::string describe(Ending ending) {
  constexpr std::array names{"converged", "evaluation_limit", "stopped"};
  return names.at(static_cast<std::size_t>(ending));
}

Report report_on(const Model& model, const Data& data, const Estimate& estimate) {
  const Component& component = estimate.component;
  Report report;
  report.add("learn", std::string("ml"));
  report.add("n", static_cast<double>(data.size()));
  report.add("d", static_cast<double>(data.dimension()));
  report.add("components", 1.0);
  report.add("log_evidence", component.log_evidence);
  report.add("objective", estimate.score);
  report.add("evaluations", static_cast<double>(estimate.evaluations));
  report.add("converged", estimate.ending == Ending::converged ? 1.0 : 0.0);
  report.add("ending", describe(estimate.ending));
  report.add("jitter", component.jitter);
  report.add("on_bound", join(estimate.on_bound));
  report.add("kernel", model.kernel_text(component.theta));
  report.add("mean", model.mean().text());
  report.add("likelihood", Model::likelihood_text(component.theta));
  report.add("theta", component.theta);
  report.add("theta_names", join(names_of(model.parameters())));
  for (Index i = 0; const Parameter& parameter : model.parameters()) {
    report.add(parameter.name, component.theta[i++]);
  }
  for (auto& [name, value] : model.mean().coefficients(component.beta)) {
    report.add(std::move(name), value);
  }
  return report;
}

}  // namespace

Options default_options(std::string_view scope) {
  const std::string name = canonical(scope);
  if (name != "gp") fail(Cause::unknown_name, unknown("scope", name, {"gp"}));
  return Options(gp_options);
}

Fit fit(std::shared_ptr<const Data> data, const Options& options, const Progress& progress) {
  const EstimateSettings settings = estimate_settings(options);
  require_matrices(0.5, "conditioning on", data->size());
  auto model = std::make_shared<const Model>(
      Formulas{options.get<std::string>("kernel"), options.get<std::string>("mean"),
               options.get<std::string>("likelihood"), options.get<std::string>("hyperparameters")},
      *data);
  if (!settings.start.empty()) model->parameters().check(settings.start, "ml.start");
  if (!std::ranges::all_of(model->parameters(), &Parameter::fixed)) {
    require_matrices(matrices_for(settings.score), "learning from", data->size());
  }
  Estimate estimate = maximum_likelihood(*model, *data, settings, progress);
  Report report = report_on(*model, *data, estimate);
  Posterior posterior{std::move(model), std::move(data), {}, {1.0}, settings.thread_limit};
  posterior.components.push_back(std::move(estimate.component));
  return {std::move(posterior), std::move(report)};
}

double score_at(const Posterior& posterior, Score score, ConstSpan theta, Span gradient) {
  posterior.model->parameters().check(theta, "theta");
  require_matrices(0.5 * static_cast<double>(posterior.size()) + matrices_for(score), "scoring",
                   posterior.data->size());
  ExactInference inference(*posterior.model, *posterior.data, posterior.thread_limit);
  inference.condition(theta);
  return Scorer(score, inference)(gradient);
}

}  // namespace kriga::impl
