#include "acquire/select.hpp"

#include <cmath>

#include "acquire/request.hpp"

namespace kriga::impl {
namespace {

// Calls use(belief, criterion) with the planned points already picked.
template <class Use>
auto after_planned(const Posterior& posterior, const Request& request, const Use& use) {
  const Menu& menu = request.menu;
  Belief belief(posterior, menu, request.most_picks(), request.noise);
  const auto criterion = request.kind.make(belief, request.threshold);
  for (Index i = 0; i < menu.planned; ++i) belief.pick(menu.candidates + i);
  return use(belief, *criterion);
}

Report report_of(const Picks& picks, const Request& request) {
  Report report;
  report.add("criterion", std::string(request.kind.name));
  report.add("picks", static_cast<double>(picks.indices.size()));
  report.add("value", picks.value);
  report.add("cost", picks.cost);
  report.add("evaluations", static_cast<double>(picks.evaluations));
  return report;
}

Picks pick(const Posterior& posterior, const Request& request, const Progress& progress) {
  const auto go_on = [&](const Picks& picks) {
    const Index made = request.menu.planned + std::ssize(picks.indices);
    if (made % panel_width == 0) request.require_room(made);
    return !progress || progress(report_of(picks, request));
  };
  return after_planned(posterior, request, [&](Belief& belief, Criterion& criterion) {
    return pick_greedily(belief, criterion, request.rules, go_on);
  });
}

// Gain over cost can spend a budget on trifles, and gain alone on one dear pick. The better of the
// two is safe from both (Leskovec et al. 2007).
Picks pick_within_budget(const Posterior& posterior, Request& request, const Progress& progress) {
  Picks thrifty = pick(posterior, request, progress);
  const Rules& rules = request.rules;
  if (rules.costs.empty() || !std::isfinite(rules.budget) || thrifty.ending == "stopped")
    return thrifty;
  request.rules.per_cost = false;
  const Picks lavish = pick(posterior, request, progress);
  Picks best = lavish.value > thrifty.value ? lavish : thrifty;
  best.evaluations = thrifty.evaluations + lavish.evaluations;
  best.bound = std::max(std::min(thrifty.bound, lavish.bound), best.value);
  if (lavish.ending == "stopped") best.ending = lavish.ending;
  return best;
}

}  // namespace

Selection select(const Posterior& posterior, const Points& candidates, Index count,
                 const Options& options, const Progress& progress) {
  Request request(posterior, candidates, count, options);
  Picks picks;
  if (count > 0 && candidates.size() == 0) picks.ending = "exhausted";
  if (count > 0 && candidates.size() > 0) picks = pick_within_budget(posterior, request, progress);
  Report report = report_of(picks, request);
  report.add("ending", std::string(picks.ending));
  if (request.kind.monotone_submodular) report.add("bound", picks.bound);
  return {std::move(picks.indices), std::move(picks.gains), std::move(report)};
}

void score(const Posterior& posterior, const Points& x, const Options& options, double* gains) {
  const Request request(posterior, x, 0, options);
  if (gains == nullptr || x.size() == 0) return;
  std::copy_n(after_planned(posterior, request, score_all).begin(), x.size(), gains);
}

}  // namespace kriga::impl
