#include "loop/study.hpp"

#include <cmath>

#include "acquire/improvement.hpp"
#include "acquire/request.hpp"
#include "acquire/select.hpp"
#include "numerics/space_filling.hpp"

namespace kriga::impl {
namespace {

using enum Trial::State;

void require_criterion(const Options& options, bool explores) {
  const std::string name = options.text("criterion");
  require(name == "auto" || explores == (std::ranges::count(improvement_criteria(), name) == 0),
          "criterion = ", name, " does not serve goal = ", options.text("goal"));
  require(explores || options.text("threshold") == "auto",
          "option 'threshold' is for criterion = ", criteria_that(&CriterionKind::has_threshold));
}

}  // namespace

Study::Study(Space space, Options options)
    : lessons(space.measured().size() + 2),
      domain_(std::move(space)),
      options_(std::move(options)) {
  require_criterion(options_, explores());
  Options plain(gp_options());
  modellers_.emplace_back(domain_, plain.overlaid(options_), explores() ? 0 : sign());
  for (const char* name : {"seed", "threads"}) plain.set(name, options_.get<Index>(name));
  for (const Measured& outcome : domain_.space().measured())
    modellers_.emplace_back(domain_, plain, std::isinf(outcome.high) ? -1 : 1);
  modellers_.emplace_back(
      domain_, plain, 0, std::initializer_list<std::string_view>{"matern12"});  // success is a step
  require(explores() || !modeller(0).classifies(), "a study of labels needs goal = explore");
  // The formulas and the criterion meet the space now, and not days later.
  const auto model = modeller(0).model_for(readings(0));
  if (explores()) criterion_for(*model, modeller(0).mixes(), selection_options());
}

// What a wrong result taught must not outlive it.
void Study::withdraw(Index trial) {
  std::vector<Lesson> none(lessons.size());
  const Index before = history.revision;
  history.withdraw(trial);
  if (history.revision != before) lessons = std::move(none);
}

void Study::add(const Points& x) {
  domain_.space().require_readable(x);
  history.add(x.rows());
}

void Study::tell(Index trial, ConstSpan x, ConstSpan values, ConstSpan noises) {
  if (modeller(0).classifies() && !values.empty()) {
    require(values[0] == 1 || values[0] == 0 || values[0] == -1, "the value of trial ", trial,
            " is ", values[0], "; a label is 1, or else 0 or -1");
    require(noises.empty() || noises[0] == 0, "a label has no noise_variance");
  }
  history.tell(trial, domain_.space(), x, values, noises);
}

// Of outcome k, or past the last one, of success.
Data Study::readings(std::size_t k) const {
  const bool of_success = k + 1 == lessons.size();
  Data data{domain_.inputs_of(of_success ? history.points({told, failed}) : history.points({told})),
            {},
            {}};
  for (const Trial& trial : history.trials()) {
    if (trial.state != told && (trial.state != failed || !of_success)) continue;
    const double y = of_success ? static_cast<double>(trial.state == told) : trial.values[k];
    data.y.push_back((of_success || modeller(k).classifies()) && y == 0 ? -1 : y);
    data.noise.push_back(of_success ? 0 : trial.noises[k]);
  }
  if (std::ranges::count(data.noise, 0.0) == data.size()) data.noise.clear();
  return data;
}

const Surrogates& Study::surrogates() {
  if (modelled_ == history.revision) return surrogates_;
  const bool failures = history.count(failed) > 0;
  require_components(history.size(), std::ssize(lessons));
  Surrogates made;
  for (std::size_t k = 0; k < lessons.size() - (failures ? 0 : 1); ++k)
    made.push_back(std::make_shared<const Surrogate>(
        modeller(k).model(readings(k), history.revision, lessons[k])));
  surrogates_ = std::move(made);
  modelled_ = history.revision;
  return surrogates_;
}

// How many of the next trials use no model. It takes two readings to show any difference.
Index Study::starting(Index count) const {
  const Index wanted = options_.get<Index>("initial");
  return history.count(told) < std::min<Index>(wanted, 2)
             ? count
             : std::clamp<Index>(wanted - history.size() + history.count(withdrawn), 0, count);
}

// The centre, and then a Sobol sequence. Where that is no valid new point, a random one.
std::optional<Vector> Study::scattered(std::span<const Vector> tried, Index trial) const {
  Random random = stream(trial);
  if (domain_.listed().empty()) {
    Vector s = domain_.centre();
    if (trial > 0) s = sobol_point(trial - 1, domain_.size(), options_.get<Index>("seed"));
    const bool valid = trial > 0 ? domain_.spread(s, random) : domain_.repair(s);
    if (Vector x = domain_.point_at(s); valid && std::ranges::count(tried, x) == 0) return x;
  }
  const std::vector<Vector> points = SpaceSearch(domain_, tried, {}, random).new_points();
  if (points.empty()) return std::nullopt;
  return points[random.below(std::ssize(points))];
}

// `found` adds each suggestion to `tried`. Those from `first` on are not yet in the history.
void Study::optimize(const std::vector<Vector>& tried, Index first, const Found& found) {
  Outlook outlook(domain_, history, surrogates(), sign());
  outlook.believe(history.points({failed}), false);
  outlook.believe(history.points({pending}), true);
  for (Index believed = first;;) {
    outlook.believe(std::span(tried).subspan(std::exchange(believed, std::ssize(tried))), true);
    Random random = stream(history.size() + believed - first);
    const SpaceSearch search(domain_, tried, outlook.leaders(), random);
    if (search.inputs().rows == 0) return;
    const auto best =
        outlook.suggest(search, options_.text("criterion"), options_.get<double>("confidence"),
                        static_cast<Index>(random()));
    if (!best || !found(best->x)) return;
  }
}

Options Study::selection_options() const {
  Options wanted(select_options());
  for (const char* name : {"criterion", "threshold"}) wanted.set(name, options_.text(name));
  return wanted;
}

// A trial that is likely to be wasted is the dearer for it.
void Study::explore(const std::vector<Vector>& tried, Index first, Index count,
                    const Found& found) {
  const Outlook outlook(domain_, history, surrogates(), 1);
  const std::vector<Vector> points =
      SpaceSearch(domain_, tried, {}, stream(history.size()), std::max<Index>(1024, 4 * count))
          .new_points();
  const Matrix inputs = domain_.inputs_of(points);
  Vector costs = outlook.feasibility().at(inputs);
  for (double& cost : costs) cost = std::min(std::exp(-cost), largest_value);
  std::vector<Vector> planned = history.points({pending, failed});
  planned.insert(planned.end(), tried.begin() + first, tried.end());

  Options wanted = selection_options();
  if (const std::string name = wanted.text("criterion");
      name != "auto" && criterion_named(name).needs_mixture && outlook.objective().size() == 1)
    wanted.set("criterion", "auto");
  if (wanted.text("threshold") != "auto")
    wanted.set("threshold", surrogates()[0]->lesson.warp(wanted.get<double>("threshold")));
  wanted.set("costs", costs);
  wanted.set("planned", flattened(domain_.inputs_of(planned)));
  wanted.set("seed", history.size());
  const Vector candidates = flattened(inputs);
  for (const Index i :
       select(outlook.objective(), {candidates.data(), inputs.rows, inputs.cols}, count, wanted, {})
           .indices) {
    if (!found(points[i])) return;
  }
}

std::vector<Vector> Study::ask(Index count, const Progress& progress) {
  require(count >= 0 && count <= most_trials - history.size(), "count is ", count,
          "; the study has room for ", most_trials - history.size(), " more trials");
  std::vector<Vector> tried = history.points({pending, told, failed});
  const Index first = std::ssize(tried);
  const auto made = [&] { return std::ssize(tried) - first; };
  const Found found = [&](Vector x) {
    tried.push_back(std::move(x));
    Report so_far;
    if (progress) so_far.add("suggestions", static_cast<double>(made()));
    if (progress && !progress(std::move(so_far))) count = made();
    return made() < count;
  };
  const Index plain = starting(count);
  while (made() < std::min(plain, count)) {
    const std::optional<Vector> x = scattered(tried, history.size() + made());
    if (!x || !found(*x)) break;
  }
  std::vector<Lesson> learned = lessons;
  if (made() == plain && plain < count) {
    explores() ? explore(tried, first, count - plain, found) : optimize(tried, first, found);
    for (std::size_t k = 0; k < surrogates_.size(); ++k) learned[k] = surrogates_[k]->lesson;
  }
  if (made() < count) {
    fail(Cause::exhausted, "the space is exhausted: ", made(), " new points ",
         domain_.listed().empty() ? "could be found" : "are left", ", and the ask was for ", count);
  }
  tried.erase(tried.begin(), tried.begin() + first);
  history.add(tried);
  lessons = std::move(learned);
  return tried;
}

std::optional<Suggestion> Study::most_promising(const Outlook& outlook) const {
  const SpaceSearch search(domain_, history.points({told, failed}), outlook.leaders(),
                           stream(history.size()));
  return search.maximize(outlook.acquisition("expected_improvement", 0, search.inputs(), 0));
}

}  // namespace kriga::impl
