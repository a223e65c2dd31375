#include "loop/summary.hpp"

#include <cmath>

#include "posterior/conditioning.hpp"

namespace kriga::impl {
namespace {

using enum Trial::State;

constexpr double none = std::numeric_limits<double>::quiet_NaN();

const Surrogate& surrogate_of(Study& study, Index outcome) {
  const Index count = std::ssize(study.domain().space().measured()) + 1;
  require(outcome >= 0 && outcome < count, "outcome is ", outcome,
          ", counting from 0; the study's last is ", count - 1);
  return *study.surrogates()[outcome];
}

// Quantiles pass through an increasing map unchanged; moments would not.
Vector quantiles_at(const Surrogate& surrogate, ConstView u, double level) {
  Vector found(u.rows);
  const auto quantile = [&](const NormalMixture& f, Span, Span) {
    return surrogate.lesson.warp.inverse(f.quantile(level));
  };
  add_functional(surrogate.fit.posterior, u, quantile, found);
  return found;
}

// As they stand while no reading is feasible.
struct Findings {
  Index feasible = 0;
  Index best = -1;  // trials
  Index recommendation = -1;
  double best_value = none;
  double median = none;  // of the recommendation's value
  double low = none;
  double high = none;
  double feasibility = 0;
  double gain = infinity;
};

// Of the readings that were feasible, the best that the models also believe to be so, or else the
// likeliest to be.
std::pair<Index, double> recommended(const Study& study, const Outlook& outlook,
                                     std::span<const Index> ranked) {
  std::vector<Vector> points;
  for (const Index i : ranked) points.push_back(outlook.point(i));
  const Vector logs = outlook.feasibility().at(study.domain().inputs_of(points));
  auto chosen = std::ranges::find_if(logs, [](double log) { return log >= std::log(0.5); });
  if (chosen == logs.end()) chosen = std::ranges::max_element(logs);
  return {ranked[chosen - logs.begin()], std::exp(*chosen)};
}

Findings findings_of(Study& study) {
  const Surrogate& objective = *study.surrogates()[0];
  const Outlook outlook(study.domain(), study.history, study.surrogates(), study.sign());
  const std::vector<Index> ranked = outlook.ranking();
  if (ranked.empty()) return {};

  std::vector<Index> trials;  // of each reading
  for (Index i = 0; i < study.history.size(); ++i) {
    if (study.history.trials()[i].state == told) trials.push_back(i);
  }
  const auto value = [&](Index i) { return study.history.trials()[trials[i]].values[0]; };
  const Index best =
      std::ranges::min(ranked, {}, [&](Index i) { return std::pair{study.sign() * value(i), i}; });
  const auto [chosen, feasibility] = recommended(study, outlook, ranked);
  const Matrix u = study.domain().inputs_of({&outlook.point(chosen), 1});
  Findings found{.feasible = std::ssize(ranked),
                 .best = trials[best],
                 .recommendation = trials[chosen],
                 .best_value = value(best),
                 .median = quantiles_at(objective, u, 0.5)[0],
                 .low = quantiles_at(objective, u, 0.025)[0],
                 .high = quantiles_at(objective, u, 0.975)[0],
                 .feasibility = feasibility};
  if (trials.size() < 2) return found;
  const std::optional<Suggestion> next = study.most_promising(outlook);
  found.gain = next ? std::exp(next->value) / objective.lesson.warp.slope(found.median) : 0;
  return found;
}

void add_findings(Study& study, Report& report) {
  const Findings found = findings_of(study);
  const auto add_trial = [&](const std::string& name, Index trial) {
    report.add(name + ".trial", static_cast<double>(trial));
    report.add(name + ".x", trial < 0 ? Vector() : study.history.trials()[trial].x);
  };
  report.add("feasible", static_cast<double>(found.feasible));
  add_trial("best", found.best);
  report.add("best.value", found.best_value);
  add_trial("recommendation", found.recommendation);
  report.add("recommendation.value", found.median);
  report.add("recommendation.low", found.low);
  report.add("recommendation.high", found.high);
  report.add("recommendation.feasibility", found.feasibility);
  report.add("expected_gain", found.gain);
}

}  // namespace

Report history_of(const Study& study) {
  const std::size_t outcomes = study.domain().space().measured().size() + 1;
  Vector states;
  Vector x;
  Vector values;
  Vector noises;
  for (const Trial& trial : study.history.trials()) {
    states.push_back(static_cast<double>(trial.state));
    append(x, trial.x);
    for (std::size_t k = 0; k < outcomes; ++k) {
      values.push_back(trial.state == told ? trial.values[k] : none);
      noises.push_back(trial.state == told ? trial.noises[k] : 0);
    }
  }
  Report report;
  report.add("d", static_cast<double>(study.domain().size()));
  report.add("names", join(names_of(study.domain().space().variables())));
  report.add("states", std::move(states));
  report.add("x", std::move(x));
  report.add("values", std::move(values));
  report.add("noise_variances", std::move(noises));
  return report;
}

Report summary_of(Study& study) {
  Report report;
  for (const auto& [name, state] :
       {std::pair{"pending", pending}, {"told", told}, {"failed", failed}})
    report.add(name, static_cast<double>(study.history.count(state)));
  if (!study.explores()) add_findings(study, report);
  const Warp& warp = study.surrogates()[0]->lesson.warp;
  report.add("warp", warp.numbers());
  return report;
}

void predict_outcome(Study& study, Index outcome, const Points& x, double level,
                     double* quantiles) {
  require_level(level);
  study.domain().space().require_readable(x);
  const Surrogate& surrogate = surrogate_of(study, outcome);
  if (quantiles == nullptr) return;
  std::ranges::copy(quantiles_at(surrogate, study.domain().inputs_of(x.rows()), level), quantiles);
}

Fit model_of(Study& study, Index outcome) {
  const Fit& fit = surrogate_of(study, outcome).fit;
  Posterior copy{fit.posterior.model,
                 fit.posterior.data,
                 {},
                 fit.posterior.weights,
                 fit.posterior.thread_limit};
  condition_at(fit.posterior.thetas(), copy);
  return {std::move(copy), fit.learning};
}

}  // namespace kriga::impl
