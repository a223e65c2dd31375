#include "loop/outlook.hpp"

#include <cmath>

#include "acquire/believer.hpp"
#include "acquire/improvement.hpp"

namespace kriga::impl {
namespace {

constexpr double as_weighed = 0.005;  // settings that were really used miss an equation slightly

std::shared_ptr<const Posterior> posterior_of(const std::shared_ptr<const Surrogate>& surrogate) {
  return {surrogate, &surrogate->fit.posterior};
}

// Where the objective would be best beyond an edge, a slight chance of success there always pays.
// So that chance is raised to a power, from 1 to 100 as more of the latest trials fail.
double caution_after(const History& history) {
  double share = 0;
  for (const Trial& trial : history.trials()) {
    if (trial.state == Trial::State::told) share = std::lerp(share, 0, 0.25);
    if (trial.state == Trial::State::failed) share = std::lerp(share, 1, 0.25);
  }
  return std::pow(100, share);
}

}  // namespace

Outlook::Outlook(const Domain& domain, const History& history, const Surrogates& surrogates,
                 double sign)
    : domain_(domain), surrogates_(surrogates), sign_(sign), caution_(caution_after(history)) {
  const auto& measured = domain.space().measured();
  for (std::size_t k = 0; k <= measured.size(); ++k)
    posteriors_.push_back(posterior_of(surrogates[k]));
  if (surrogates.size() > posteriors_.size()) success_ = posterior_of(surrogates.back());
  for (const Trial& trial : history.trials()) {
    if (trial.state != Trial::State::told) continue;
    bool eligible = domain.contains(trial.x, as_weighed);
    for (std::size_t k = 0; k < measured.size(); ++k)
      eligible = eligible && trial.values[k + 1] >= measured[k].low &&
                 trial.values[k + 1] <= measured[k].high;
    points_.push_back(trial.x);
    eligible_.push_back(eligible ? 1 : 0);
  }
}

Interval Outlook::limits(std::size_t k) const {
  const Warp& warp = surrogates_[k]->lesson.warp;
  return {warp(domain_.space().measured()[k - 1].low),
          warp(domain_.space().measured()[k - 1].high)};
}

Functional Outlook::log_success() const {
  return log_probability_within(surrogates_.back()->lesson.warp(0), infinity);
}

// A pending trial that may well fail is believed to, so that the next keeps further from the edge.
void Outlook::doubt(std::span<const Vector> points) {
  waiting_ = true;
  if (!success_) return;
  Vector logs(points.size());
  add_functional(*success_, domain_.inputs_of(points), log_success(), logs);
  std::vector<Vector> risky;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (logs[i] < std::log(0.9)) risky.push_back(points[i]);
  }
  const Data failures{domain_.inputs_of(risky),
                      Vector(risky.size(), surrogates_.back()->lesson.warp(-1)),
                      Vector(risky.size())};
  if (!risky.empty())
    success_ = std::make_shared<const Posterior>(Update(*success_, &failures, {}).apply({}));
}

void Outlook::believe(std::span<const Vector> points, bool may_win) {
  if (points.empty()) return;
  if (may_win) doubt(points);
  const std::size_t first = points_.size();
  for (const Vector& x : points) {
    points_.push_back(x);
    eligible_.push_back(may_win && domain_.contains(x, as_weighed) ? 1 : 0);
  }
  for (std::size_t k = 0; k < posteriors_.size(); ++k) {
    const Vector& known = posteriors_[k]->data->noise;  // they will be as good as the best so far
    Data believed{domain_.inputs_of(points),
                  {},
                  Vector(points.size(), known.empty() ? 0 : std::ranges::min(known))};
    posteriors_[k] = std::make_shared<const Posterior>(believing(*posteriors_[k], believed));
    for (std::size_t i = 0; k > 0 && i < points.size(); ++i) {
      if (believed.y[i] < limits(k).low || believed.y[i] > limits(k).high) eligible_[first + i] = 0;
    }
  }
}

// The posterior mean at a reading is y less its noise variance times α.
double Outlook::fitted(Index reading, Index c) const {
  const Component& component = objective().components[c];
  const double noise =
      component.noise_variance() + component.jitter + objective().data->known_noise(reading);
  return objective().data->y[reading] - noise * component.alpha[reading];
}

std::vector<Index> Outlook::ranking() const {
  Vector means(points_.size());
  std::vector<Index> ranked;
  for (Index i = 0; i < std::ssize(points_); ++i) {
    if (eligible_[i] == 0) continue;
    ranked.push_back(i);
    for (Index c = 0; c < objective().size(); ++c)
      means[i] += objective().weights[c] * fitted(i, c);
  }
  std::ranges::sort(ranked, {}, [&](Index i) { return std::pair{sign_ * means[i], i}; });
  return ranked;
}

std::vector<Vector> Outlook::leaders() const {
  constexpr std::size_t most = 5;
  std::vector<Vector> best;
  for (const Index i : ranking()) {
    if (best.size() < most) best.push_back(points_[i]);
  }
  return best;
}

// Each component has its own best reading.
Incumbent Outlook::incumbent(std::span<const Index> ranked) const {
  Incumbent best{sign_, {}, {}};
  const Vector& known = objective().data->noise;
  for (Index c = 0; const Component& component : objective().components) {
    best.values.push_back(
        fitted(std::ranges::min(ranked, {}, [&](Index i) { return sign_ * fitted(i, c); }), c));
    best.noises.push_back(component.noise_variance() + component.jitter +
                          (known.empty() ? 0 : std::ranges::min(known)));
    ++c;
  }
  return best;
}

// Success is modelled as a reading of 1, and failure of −1. Chance failures are then noise about a
// positive f, and do not steer the search.
Acquisition Outlook::feasibility(double caution) const {
  Acquisition sum;
  for (std::size_t k = 1; k < posteriors_.size(); ++k)
    sum.add(posteriors_[k], log_probability_within(limits(k).low, limits(k).high));
  if (success_) sum.add(success_, to_the(caution, log_success()));
  return sum;
}

Acquisition Outlook::acquisition(std::string_view criterion, double confidence,
                                 ConstView candidates, Index seed) const {
  Acquisition sum = feasibility(caution_);
  const std::vector<Index> ranked = ranking();
  if (ranked.empty() && posteriors_.size() > 1) return sum;

  add_criterion(
      criterion,
      {posteriors_[0], incumbent(ranked.empty() ? indices_below(std::ssize(points_)) : ranked),
       candidates, confidence, std::ssize(points_), seed},
      sum);
  return sum;
}

// Once next to nothing is to be gained, more trials at the same place would be wasted. They go
// where f is least known instead: all but one of a batch, or else every other trial.
std::optional<Suggestion> Outlook::suggest(const SpaceSearch& search, std::string_view criterion,
                                           double confidence, Index seed) const {
  std::optional<Suggestion> best =
      search.maximize(acquisition(criterion, confidence, search.inputs(), seed));
  const bool improving = criterion == "auto" || criterion == "expected_improvement";
  const bool free = waiting_ || (criterion == "auto" && points_.size() % 2 == 1);
  const double worthwhile = (waiting_ ? 1e-4 : 1e-7) * spread_of(objective().data->y).size();
  if (!best || !improving || !free || best->value > std::log(worthwhile) || ranking().empty())
    return best;
  Acquisition unknown = feasibility(caution_);
  unknown.add(posteriors_[0], log_variance());
  return search.maximize(unknown);
}

}  // namespace kriga::impl
