#include "learn/fit.hpp"

#include "learn/record.hpp"

namespace kriga::impl {
namespace {

void require_matrices(double count, std::string_view job, Index n) {
  require_memory(count * static_cast<double>(n) * static_cast<double>(n), job, n);
}

// Beyond these, doubt about θ no longer shows in the predictions, or BPO takes over a second.
bool bpo_suits(const Model& model, Index n) {
  constexpr Index most_points = 300;
  constexpr double most_flops = 1.5e11;
  const double flops = bpo_flops(model, n);
  return n > 0 && n <= most_points && flops > 0 && flops <= most_flops;
}

bool uses_bpo(const Options& options, const Callbacks& callbacks, const Model& model, Index n) {
  const auto& learn = options.get<std::string>("learn");
  const bool custom = callbacks.loss || callbacks.penalty;
  require(!custom || learn != "ml", "a loss or penalty callback needs learn = bpo, not ml");
  if (learn != "auto") return learn == "bpo";
  return custom || (!options.changed("ml.") && bpo_suits(model, n));
}

// If repeated points all repeat their readings exactly, every score grows without bound as the
// noise vanishes, however noisy the other readings are. Such copies teach nothing.
std::shared_ptr<const Data> teaching_data(std::shared_ptr<const Data> data, const Model& model,
                                          const Options& options) {
  const bool noise_is_free = !model.parameters()[model.parameters().size() - 1].fixed();
  if (options.get<std::string>("learn") != "auto" || !noise_is_free) return data;
  std::optional<Data> distinct = without_copies(*data);
  return distinct ? std::make_shared<const Data>(std::move(*distinct)) : data;
}

// Each learner fills in the components and their weights, and returns its record.

Report learn_point(Posterior& posterior, const Options& options, Monitor& monitor) {
  const EstimateSettings settings = estimate_settings(options);
  const Model& model = *posterior.model;
  if (!settings.start.empty()) model.parameters().check(settings.start, "ml.start");
  if (!std::ranges::all_of(model.parameters(), &Parameter::fixed)) {
    require_matrices(matrices_for(settings.score), "learning from", posterior.data->size());
  }
  Estimate estimate = maximum_likelihood(model, *posterior.data, settings, monitor);
  Report record = record_of(estimate, monitor.evaluations());
  posterior.components.push_back(std::move(estimate.component));
  posterior.weights = {1};
  return record;
}

Report learn_distribution(Posterior& posterior, const Options& options, const Callbacks& callbacks,
                          Monitor& monitor) {
  const Model& model = *posterior.model;
  const BpoSettings settings = bpo_settings(options, callbacks, model, *posterior.data);
  Distribution found = optimize_posterior(model, *posterior.data, settings, monitor);
  Report record = record_of(found, settings, model.parameters(), monitor.evaluations());
  posterior.weights = std::move(found.weights);
  condition_at(found.thetas, posterior);
  return record;
}

}  // namespace

Fit fit(std::shared_ptr<const Data> data, const Options& options, const Callbacks& callbacks,
        const Progress& progress) {
  require_matrices(0.5, "conditioning on", data->size());
  const auto model = std::make_shared<const Model>(formulas_of(options), *data);
  Posterior posterior{
      model, teaching_data(data, *model, options), {}, {}, thread_limit_of(options)};
  Monitor monitor(*model, progress);
  Report record = uses_bpo(options, callbacks, *model, posterior.data->size())
                      ? learn_distribution(posterior, options, callbacks, monitor)
                      : learn_point(posterior, options, monitor);
  if (posterior.data != data) {
    posterior.data = std::move(data);
    condition_at(posterior.thetas(), posterior);
  }
  return {std::move(posterior),
          std::make_shared<const Learning>(Learning{options, std::move(record)})};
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
