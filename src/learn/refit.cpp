#include "learn/refit.hpp"

#include "posterior/conditioning.hpp"

namespace kriga::impl {
namespace {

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

}  // namespace kriga::impl
