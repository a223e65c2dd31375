#include "learn/fit.hpp"

#include "learn/choice.hpp"
#include "learn/record.hpp"
#include "posterior/conditioning.hpp"

namespace kriga::impl {
namespace {

void require_matrices(double count, std::string_view job, Index n) {
  require_memory(count * static_cast<double>(n) * static_cast<double>(n), job, n);
}

// Each learner fills in the components and their weights, and returns its record.

Report learn_point(Posterior& posterior, const Options& options, const Earlier& earlier,
                   Monitor& monitor) {
  const Model& model = *posterior.model;
  EstimateSettings settings = estimate_settings(options, model);
  if (!earlier.medians.empty()) warm_start(model.parameters(), earlier.medians, settings);
  if (!settings.start.empty()) model.parameters().check(settings.start, "ml.start");
  if (!std::ranges::all_of(model.parameters(), &Parameter::fixed)) {
    require_matrices(matrices_for(settings.score), "learning from", posterior.data->size());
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

void require_callbacks(const Report& record, const Callbacks& callbacks) {
  if (record.text("learn") != "bpo") return;
  for (const auto& [name, given] :
       {std::pair{"loss", !!callbacks.loss}, {"penalty", !!callbacks.penalty}}) {
    require(given || record.text(cat("bpo.", name)) != "custom", "the model was fitted with a ",
            name, " callback, which is not kept; pass it again to refit");
  }
}

// Whether a refit was cut short with so few nodes left that the earlier mixture is the better.
bool withered(const Report& before, const Report& after) {
  constexpr double few = 16;
  return before.text("learn") == "bpo" && after.text("learn") == "bpo" &&
         after.number("converged") == 0 &&
         after.number("bpo.effective_size") < std::min(few, before.number("bpo.effective_size"));
}

void restore_mixture(const Fit& before, Fit& after) {
  Report record = before.learning->record;
  for (const char* name : {"evaluations", "converged", "ending"})
    record.take(name, after.learning->record);
  after.learning =
      std::make_shared<const Learning>(Learning{after.learning->options, std::move(record)});
  after.posterior.weights = before.posterior.weights;
  condition_at(before.posterior.thetas(), after.posterior);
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

Fit refit(const Fit& before, const Options& changes, const Callbacks& callbacks,
          const Progress& progress) {
  const Report& record = before.learning->record;
  const Data& data = *before.posterior.data;
  require_callbacks(record, callbacks);
  Options options = before.learning->options;
  options.set("ml.start", ConstSpan());
  options = options.overlaid(changes);
  auto model = std::make_shared<const Model>(formulas_of(options), data);
  require((model->link() == nullptr) == (before.posterior.model->link() == nullptr),
          "a refit cannot turn a classifier into a regression, or the reverse; fit afresh");
  // Readings of known noise may have joined since. The others' noise must still be learned.
  const double noise = record.list("theta").back();
  if (noise > 0 && !model->noise_written() && std::ranges::count(data.noise, 0.0) > 0) {
    options.set("likelihood", cat("gaussian(noise_variance ~ ", noise, ")"));
    model = std::make_shared<const Model>(formulas_of(options), data);
  }
  const bool warm = !changes.given("ml.start") &&
                    names_of(model->parameters()) == names_of(before.posterior.model->parameters());
  Fit after = learn(model, before.posterior.data, options, callbacks,
                    warm ? earlier_in(record) : Earlier(), progress);
  const bool restated =
      changes.given("kernel") || changes.given("likelihood") || changes.given("hyperparameters");
  if (!restated && withered(record, after.learning->record)) restore_mixture(before, after);
  return after;
}

double score_at(const Posterior& posterior, Score score, ConstSpan theta, Span gradient) {
  posterior.model->parameters().check(theta, "theta");
  require_matrices(0.5 * static_cast<double>(posterior.size()) + matrices_for(score), "scoring",
                   posterior.data->size());
  if (score == Score::leave_one_out)
    posterior.model->require_regression("the leave-one-out score",
                                        "sum the leave-one-out densities");
  const auto inference =
      make_inference(*posterior.model, *posterior.data, posterior.thread_limit, Accuracy::full);
  inference->condition(theta);
  if (!inference->component().converged) {
    fail(Cause::numerical, "at this theta the sites do not converge in ",
         inference->component().sweeps, " sweeps; raise inference.max_sweeps");
  }
  return Scorer(score, *inference)(gradient);
}

}  // namespace kriga::impl
