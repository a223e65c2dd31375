#include "loop/bandit/teacher.hpp"

#include "learn/options.hpp"

namespace kriga::impl {
namespace {

constexpr Index most_taught = 256;  // cells, which bounds the time of a lesson

Spread spread_of_means(const Cells& cells) {
  Vector means;
  for (const auto& [locus, tally] : cells.all) means.push_back(tally.mean);
  return spread_of(means);
}

double square_size(const Cells& cells) {
  return std::pow(std::max(spread_of_means(cells).size(), smallest_value), 2);
}

// Up to `most` of the cells, evenly spaced in their order.
Data readings_of(const Cells& cells, Index d, double noise, Index most) {
  const Index n = std::min(cells.size(), most);
  Data data{Matrix(n, d), {}, {}};
  for (Index k = 0; const auto& [locus, tally] : cells.all) {
    const Index i = std::ssize(data.y);
    if (k++ * n < i * cells.size() || i == n) continue;
    copy(as_row(locus.x), data.x.row_range(i, 1));
    data.y.push_back(tally.mean);
    data.noise.push_back(noise / tally.weight);
  }
  return data;
}

}  // namespace

Teacher::Teacher(Arms arms, const Options& options)
    : arms_(options.given("kernel") ? std::move(arms) : std::move(arms).with_twins_labelled()),
      options_(Options(gp_options()).overlaid(options)),
      labels_(link_of(options.text("likelihood")) != nullptr) {
  require(!options.any_given("inference"),
          "a bandit models the rate of 0/1 rewards, and takes no option 'inference'");
  require(canonical(options.text("hyperparameters")).find("gaussian.") == std::string::npos,
          "state a bandit's noise in the option 'likelihood', not in 'hyperparameters'");
  if (labels_) return;
  const Model noise({"constant", "zero", options.text("likelihood")}, Data{Matrix(0, 1), {}, {}});
  if (noise.parameters()[1].limited) stated_ = noise.parameters()[1].guess.bounds;
}

double Teacher::noise_of(const Cells& cells, double guess) const {
  double squares = guess;
  double freedom = 1;
  for (const auto& [locus, tally] : cells.all) {
    squares += tally.squares;
    freedom += tally.freedom;
  }
  return std::max(std::clamp(squares / freedom, stated_.low, stated_.high),
                  1e-10 * square_size(cells));
}

// A cell counts for less if it is blurred, or if its own rewards are noisier than the others'.
Cells Teacher::discounted(Cells cells, double noise) const {
  for (auto& [locus, tally] : cells.all) {
    const double own = std::max(noise, std::min(tally.squares / (tally.freedom + 1), stated_.high));
    tally.weight = std::max(noise / (own / tally.weight + tally.blur * tally.blur), 1e-30);
  }
  return cells;
}

// If the arms' own variance could fall to 0, arms that look alike would never be tried again. A
// caller who gives both the kernel and the noise gets just that model.
std::string Teacher::likelihood(double noise, double size, Index context_size) const {
  if (options_.given("kernel") && stated_.low == stated_.high)
    return "gaussian(noise_variance = 0)";
  const double share = arms_.featureless() ? 0.25 : 0.02;
  const double least = (context_size > 0 ? 1e-4 : share) * noise;
  return cat("gaussian(noise_variance ~ ", least + 0.1 * size, " in [", least, ", ",
             1e4 * (size + noise), "])");
}

// A search sees few arms, so nothing checks a kernel that is too smooth for the others.
std::vector<std::string> Teacher::kernels(Index context_size) const {
  if (arms_.featureless() && context_size == 0) return {"constant(variance = 0)"};
  const char* profile = context_size > 0 ? "matern52" : "matern12";
  const Index label = arms_.features();
  if (label == arms_.columns().cols) return {profile};
  std::vector<Index> others = indices_below(arms_.columns().cols + context_size);
  std::erase(others, label);
  return {cat(profile, "[", join(others), "] * categorical[", label, "]")};
}

// Every arm, and the contexts of the rows of x, but for the most extreme of those.
Matrix Teacher::cover(ConstView x) const {
  const ConstView features = arms_.columns();
  Matrix all(std::max(features.rows, x.cols > features.cols ? x.rows : 0), x.cols);
  for (Index j = 0; j < (x.rows > 0 ? x.cols : features.cols); ++j) {
    ConstSpan values = (j < features.cols ? features : x).col(j);
    Vector sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    const std::size_t trim = j < features.cols ? 0 : (sorted.size() + 15) / 20;
    if (sorted[trim] < sorted[sorted.size() - 1 - trim])
      values = ConstSpan(sorted).subspan(trim, sorted.size() - 2 * trim);
    for (Index i = 0; i < all.rows; ++i) all(i, j) = values[i * values.size() / all.rows];
  }
  return all;
}

Teacher::Task Teacher::task(const Cells& cells, Index context_size, double guess,
                            Index most) const {
  const double noise = noise_of(cells, guess);
  Cells deserved = discounted(cells, noise);
  Data readings = readings_of(deserved, arms_.columns().cols + context_size, noise, most);
  Options options = options_;
  options.set("likelihood", likelihood(noise, square_size(cells), context_size));
  Modeller modeller(cover(readings.x), kernels(context_size), std::move(options), 0);
  return {std::move(deserved), std::move(readings), std::move(modeller), noise};
}

bool Teacher::outgrown(const BanditLesson& lesson, const Cells& cells) {
  const double spread = spread_of_means(cells).sd;
  return spread > 4 * lesson.spread || 4 * spread < lesson.spread;
}

// Until rewards are repeated, their noise cannot be told from the model's own. The guess gives it
// half of the sum.
BanditLesson Teacher::learn(const Cells& cells, Index context_size, Index revision,
                            const BanditLesson& before) const {
  const bool afresh = before.weights.empty() || outgrown(before, cells);
  const double guess =
      afresh ? 0.1 * square_size(cells) : (before.noise + before.record.list("theta").back()) / 2;
  const auto [deserved, readings, modeller, noise] = task(cells, context_size, guess, most_taught);
  return {modeller.relearn(readings, revision, afresh ? BanditLesson() : before).lesson,
          spread_of_means(cells).sd, guess, noise};
}

// Independent arms share only their mean, which a sample of them gives well enough.
Forecast Teacher::forecast(const Cells& cells, ConstSpan context,
                           const BanditLesson& lesson) const {
  const Index context_size = std::ssize(context);
  if (lesson.weights.empty())
    return forecast(cells, context, learn(cells, context_size, 0, lesson));
  const bool independent = arms_.featureless() && context.empty();
  const auto [deserved, readings, modeller, noise] =
      task(cells, context_size, lesson.guess, independent ? most_taught : cells.size());
  return {arms_, context, modeller.hold(readings, lesson).fit.posterior, deserved, noise};
}

std::shared_ptr<const Model> Teacher::model(const Cells& cells, Index context_size,
                                            const std::string& kernel) const {
  const auto [deserved, readings, modeller, noise] = task(cells, context_size, 0, most_taught);
  return modeller.model_for(readings, kernel);
}

}  // namespace kriga::impl
