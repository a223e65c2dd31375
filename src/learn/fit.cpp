#include "learn/fit.hpp"

#include "learn/choice.hpp"
#include "learn/record.hpp"
#include "posterior/conditioning.hpp"

namespace kriga::impl {
namespace {

// Each learner fills in the components and their weights, and returns its record.

Report learn_point(Posterior& posterior, const Options& options, const Earlier& earlier,
                   Monitor& monitor) {
  const Model& model = *posterior.model;
  EstimateSettings settings = estimate_settings(options, model);
  if (!earlier.medians.empty()) warm_start(model.parameters(), earlier.medians, settings);
  if (!settings.start.empty()) model.parameters().check(settings.start, "ml.start");
  if (!std::ranges::all_of(model.parameters(), &Parameter::fixed)) {
    const Index n = posterior.data->size();
    require_memory(matrices_for(settings.score) * std::pow(n, 2), "learning from", n);
  }
  monitor.limit(options.get<Index>("max_evaluations"));
  Estimate estimate = maximum_likelihood(model, *posterior.data, settings, monitor);
  Report record = record_of(estimate, monitor.evaluations());
  posterior.components.push_back(std::move(estimate.component));
  posterior.weights = {1};
  return record;
}

Report learn_distribution(Posterior& posterior, const Options& options, const Callbacks& callbacks,
                          Index readings, const Earlier& earlier, Monitor& monitor) {
  const Model& model = *posterior.model;
  BpoSettings settings = bpo_settings(options, callbacks, model, *posterior.data);
  settings.earlier = earlier;
  settings.readings = readings;
  Distribution found = optimize_posterior(model, *posterior.data, settings, monitor);
  Report record = record_of(found, settings, model.parameters(), monitor.evaluations());
  posterior.weights = std::move(found.weights);
  condition_at(found.thetas, posterior);
  return record;
}

}  // namespace

Fit learn(const std::shared_ptr<const Model>& model, std::shared_ptr<const Data> data,
          const Options& options, const Callbacks& callbacks, const Earlier& earlier,
          const Progress& progress) {
  if (options.any_given("inference")) model->require_classifier("the option 'inference'");
  Posterior posterior{
      model, teaching_data(data, *model, options), {}, {}, thread_limit_of(options)};
  Monitor monitor(*model, progress, options.get<double>("max_seconds"));
  Report record =
      uses_bpo(options, callbacks, *model, data->size())
          ? learn_distribution(posterior, options, callbacks, data->size(), earlier, monitor)
          : learn_point(posterior, options, earlier, monitor);
  if (posterior.data != data) {
    posterior.data = std::move(data);
    condition_at(posterior.thetas(), posterior);
  }
  return {std::move(posterior),
          std::make_shared<const Learning>(Learning{options, std::move(record)})};
}

Earlier earlier_in(const Report& record) {
  if (record.text("learn") != "bpo") return {record.list("theta"), {}, {}, {}};
  return {record.list("theta"), record.list("bpo.nodes"), record.list("bpo.weights"),
          record.list("bpo.densities")};
}

Fit fit(std::shared_ptr<const Data> data, const Options& options, const Callbacks& callbacks,
        const Progress& progress) {
  require_components(data->size(), 1);
  const Formulas formulas = formulas_of(options, false);
  if (link_of(formulas.likelihood) != nullptr)
    data = std::make_shared<const Data>(as_labels(*data));
  auto model = std::make_shared<const Model>(formulas, *data);
  if (!std::ranges::all_of(model->parameters(), &Parameter::fixed))
    model = std::make_shared<const Model>(formulas_of(options), *data);
  model->mean().require_usable_size();
  return learn(model, std::move(data), options, callbacks, {}, progress);
}

}  // namespace kriga::impl
