#include "acquire/improvement.hpp"

#include <array>

#include "acquire/thompson.hpp"

namespace kriga::impl {
namespace {

double sd_of(const Situation& now) { return spread_of(now.objective->data->y).size(); }
double worthwhile_gain(const Situation& now) { return sd_of(now) / 100; }

// A point estimate of θ is too sure of itself, so the standard deviations are widened. Where
// readings are all but exact, every other trial narrows them instead, and polishes the best.
void varied_improvement(const Situation& now, Acquisition& sum) {
  const double sd = sd_of(now);
  const bool exact = std::ranges::min(now.best.noises) <= 1e-3 * sd * sd;
  sum.add(now.objective,
          log_expected_improvement(now.best, exact && now.turn % 2 == 0 ? 0.3 : 1.5));
}

void expected_improvement(const Situation& now, Acquisition& sum) {
  sum.add(now.objective, log_expected_improvement(now.best, 1));
}

// Any fixed margin would creep, or else never polish. So it is the largest expected improvement.
void probability_of_improvement(const Situation& now, Acquisition& sum) {
  Acquisition expected = sum;
  expected_improvement(now, expected);
  const double margin = std::exp(std::ranges::max(expected.at(now.candidates)));
  Incumbent target = now.best;
  for (double& value : target.values) value -= target.sign * margin;
  sum.add(now.objective, log_probability_of_improvement(std::move(target)));
}

void hopeful_bound(const Situation& now, Acquisition& sum) {
  sum.add(now.objective, log_confidence_bound(now.best, now.confidence, worthwhile_gain(now)));
}

void thompson(const Situation& now, Acquisition& sum) {
  sum.add(
      std::make_shared<const Posterior>(drawn_function(*now.objective, now.candidates, now.seed)),
      log_confidence_bound(now.best, 0, worthwhile_gain(now)));
}

void max_value_entropy(const Situation& now, Acquisition& sum) {
  auto optima = likely_optima(*now.objective, now.candidates, sum.at(now.candidates), now.best);
  sum.add(now.objective, log_max_value_information(now.best, std::move(optima)));
}

struct Improvement {
  std::string_view name;
  void (*add)(const Situation&, Acquisition&);
};

constexpr std::array improvements{
    Improvement{"auto", varied_improvement},
    Improvement{"expected_improvement", expected_improvement},
    Improvement{"probability_of_improvement", probability_of_improvement},
    Improvement{"confidence_bound", hopeful_bound},
    Improvement{"thompson", thompson},
    Improvement{"max_value_entropy", max_value_entropy},
};

}  // namespace

std::vector<std::string_view> improvement_criteria() {
  return names_of(std::span(improvements).subspan(1));
}

void add_criterion(std::string_view name, const Situation& now, Acquisition& sum) {
  std::ranges::find(improvements, name, &Improvement::name)->add(now, sum);
}

}  // namespace kriga::impl
