#include "loop/surrogate.hpp"

#include <array>
#include <cmath>

#include "numerics/space_filling.hpp"
#include "posterior/conditioning.hpp"

namespace kriga::impl {
namespace {

constexpr std::array bends{0.0, 0.3, 3.0, 30.0, 1000.0};

std::vector<std::string> default_kernels(const Domain& domain,
                                         std::initializer_list<std::string_view> profiles) {
  std::vector<Index> ordered;
  std::vector<Index> unordered;
  for (Index j = 0; j < domain.size(); ++j)
    (domain.categorical(j) ? unordered : ordered).push_back(j);
  if (ordered.empty()) return {"categorical"};
  std::vector<std::string> kernels(profiles.begin(), profiles.end());
  for (std::string& kernel : kernels) {
    if (!unordered.empty())
      kernel += cat("[", join(ordered), "] * categorical[", join(unordered), "]");
  }
  return kernels;
}

// Whether the formulas may say something in the unit of y.
bool states_units(const Options& options) {
  const std::string kernel = canonical(options.text("kernel"));
  return options.given("mean") || options.given("likelihood") || options.given("hyperparameters") ||
         options.given("bpo.threshold") || kernel.find("variance") != std::string::npos ||
         kernel.find("offset") != std::string::npos;
}

Matrix cover_of(const Domain& domain) {
  constexpr Index count = 32;
  Vector places(count * domain.size());
  sobol(count, domain.size(), 0, places.data());
  std::vector<Vector> points;
  points.reserve(count);
  for (Index i = 0; i < count; ++i)
    points.push_back(domain.point_at(Span(places).subspan(i * domain.size(), domain.size())));
  return domain.inputs_of(points);
}

Data copy_of(ConstView x, Vector y, Vector noise) {
  Data data{Matrix(x.rows, x.cols), std::move(y), std::move(noise)};
  copy(x, data.x);
  return data;
}

// An error bar is carried through by the warp's slope.
std::shared_ptr<const Data> warped(const Data& readings, const Warp& warp) {
  Data data = copy_of(readings.x, readings.y, readings.noise);
  for (std::size_t i = 0; i < data.noise.size(); ++i)
    data.noise[i] =
        std::min(std::pow(std::sqrt(data.noise[i]) * warp.slope(data.y[i]), 2), largest_value);
  for (double& y : data.y) y = warp(y);
  return std::make_shared<const Data>(std::move(data));
}

// Where only some readings have error bars, the others' noise must still be learned.
Options options_for(const Data& warped, const std::string& kernel, Options options) {
  options.set("kernel", kernel);
  if (std::ranges::count(warped.noise, 0.0) > 0 && !options.given("likelihood"))
    options.set("likelihood", cat("gaussian(noise_variance ~ ",
                                  0.01 * std::pow(spread_of(warped.y).rms, 2), ")"));
  return options;
}

// Of the outcome itself, so that warps can be compared. The prior of a bend is 1/(1 + bend). That
// of the smoother kernel is e⁻³, since it is the more misleading where it is wrong.
double log_posterior(const Surrogate& surrogate, const Data& readings) {
  double sum = surrogate.lesson.record.number("objective");
  for (const double y : readings.y) sum += std::log(surrogate.lesson.warp.slope(y));
  return sum - std::log1p(surrogate.lesson.warp.bend) -
         (surrogate.lesson.kernel.starts_with("se") ? 3 : 0);
}

}  // namespace

Modeller::Modeller(const Domain& domain, Options options, double sign,
                   std::initializer_list<std::string_view> profiles)
    : Modeller(cover_of(domain), default_kernels(domain, profiles), std::move(options), sign) {}

Modeller::Modeller(Matrix cover, std::vector<std::string> kernels, Options options, double sign)
    : options_(std::move(options)),
      kernels_(std::move(kernels)),
      sign_(sign),
      classifies_(link_of(options_.text("likelihood")) != nullptr),
      in_callers_units_(states_units(options_)),
      cover_(std::move(cover)) {
  if (options_.given("kernel") || options_.given("hyperparameters") || options_.any_given("bpo."))
    kernels_ = {options_.given("kernel") ? options_.text("kernel") : kernels_[0]};
  if (options_.text("ml.prior") == "auto") options_.set("ml.prior", "weak");
  if (options_.text("learn") == "auto")
    options_.set("learn", options_.any_given("bpo.") ? "bpo" : "ml");
  if (options_.any_given("inference"))
    model_for(copy_of(cover_.row_range(0, 0), {}, {}))
        ->require_classifier("the option 'inference'");
}

std::shared_ptr<const Model> Modeller::model_for(const Data& warped,
                                                 const std::string& kernel) const {
  const Spread spread = classifies_ ? Spread{0, 1} : spread_of(warped.y);
  Data cover = copy_of(cover_, Vector(cover_.rows, spread.mean),
                       Vector(warped.noise.empty() ? 0 : cover_.rows, 1e-250));
  for (Index i = 0; i < cover.size(); ++i)
    cover.y[i] += ((i % 2 == 0) == (sign_ < 0) ? -1 : 1) * spread.size();
  const Options options = options_for(warped, kernel.empty() ? kernels_[0] : kernel, options_);
  return std::make_shared<const Model>(Model(formulas_of(options), cover).with_mean_for(warped));
}

Surrogate Modeller::hold(const Data& readings, const Lesson& lesson) const {
  const auto data = warped(readings, lesson.warp);
  Posterior posterior{
      model_for(*data, lesson.kernel), data, {}, lesson.weights, thread_limit_of(options_)};
  condition_at(lesson.thetas, posterior);
  return {{std::move(posterior), std::make_shared<const Learning>(Learning{
                                     options_for(*data, lesson.kernel, options_), lesson.record})},
          lesson};
}

// Also when a reading is far better than the warp was made for.
bool Modeller::due(const Data& readings, Index revision, const Lesson& before) const {
  if (before.outdated(revision, readings.size())) return true;
  if (revision == before.revision) return false;
  const auto far = [&](double y) {
    return before.warp.rank(y) * (1 + before.warp.bend) < -1 || std::abs(before.warp(y)) > 30;
  };
  return !in_callers_units_ && std::ranges::any_of(readings.y, far);
}

Surrogate Modeller::attempt(const Data& readings, const std::string& kernel, double bend,
                            const Options& options, const Earlier& earlier) const {
  const Warp warp = in_callers_units_ ? Warp() : Warp::of(readings.y, sign_ < 0 ? -1 : 1, bend);
  const auto data = warped(readings, warp);
  Fit fit =
      learn(model_for(*data, kernel), data, options_for(*data, kernel, options), {}, earlier, {});
  Lesson lesson{
      0, 0, kernel, warp, fit.posterior.thetas(), fit.posterior.weights, fit.learning->record};
  return {std::move(fit), std::move(lesson)};
}

// A short search from the last θ. In turn with it, a second tries the next bend up, the next down,
// the default start, or the other kernel.
Surrogate Modeller::estimate(const Data& readings, const Lesson& before) const {
  const bool first = before.weights.empty();
  Options options = options_;
  options.set("learn", "ml");
  const auto unless_given = [&](const char* name, auto value) {
    if (!options.given(name)) options.set(name, value);
  };
  unless_given("ml.starts", Index{1});
  unless_given("ml.tolerance", 0.03);
  unless_given("ml.max_evaluations", Index{first ? 100 : 20});
  const Options afresh = options;
  if (!first) options.set("ml.start", before.record.list("theta"));
  const std::string& kernel = first ? kernels_[0] : before.kernel;
  Surrogate best = attempt(readings, kernel, before.warp.bend, options);
  const auto offer = [&](Surrogate other) {
    if (log_posterior(other, readings) > log_posterior(best, readings)) best = std::move(other);
  };
  const Index turn = before.count % 4;
  const Index rung = std::ranges::find(bends, before.warp.bend) - bends.begin();
  const bool bendable = sign_ != 0 && !in_callers_units_ && readings.size() > 2;
  for (Index other = 0; bendable && other < std::ssize(bends); ++other) {
    const bool in_turn = turn < 2 && other == rung + 1 - 2 * turn;
    if (first ? other != rung : in_turn) offer(attempt(readings, kernel, bends.at(other), options));
  }
  if (turn == 2) offer(attempt(readings, kernel, before.warp.bend, afresh));
  for (const std::string& other : kernels_) {
    if (turn == 3 && other != kernel) offer(attempt(readings, other, before.warp.bend, options));
  }
  return best;
}

Surrogate Modeller::model(const Data& readings, Index revision, const Lesson& before) const {
  return due(readings, revision, before) ? relearn(readings, revision, before)
                                         : hold(readings, before);
}

Surrogate Modeller::relearn(const Data& readings, Index revision, const Lesson& before) const {
  Surrogate learned = estimate(readings, before);
  if (mixes() && readings.size() > 0) {
    const Earlier earlier = before.weights.empty() ? Earlier() : earlier_in(before.record);
    learned = attempt(readings, learned.lesson.kernel, learned.lesson.warp.bend, options_,
                      learned.lesson.kernel == before.kernel ? earlier : Earlier());
  }
  learned.lesson.revision = revision;
  learned.lesson.count = before.count + 1;
  return learned;
}

}  // namespace kriga::impl
