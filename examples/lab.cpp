// A lab tunes a recipe for yield, with impurity under 2%, in plates of eight. The study is saved
// while each plate runs. The chemistry is made up.
#include <cmath>
#include <iostream>
#include <kriga/kriga.hpp>
#include <optional>
#include <random>

namespace {

using Vector = std::vector<double>;

kriga::Space recipes() {
  kriga::Space space;
  for (const char* name : {"acid", "base", "salt", "water"}) space.add_real(name, 0, 1);
  space.add_constraint({1, 1, 1, 1}, 1, 1);
  space.add_stepped("temperature", 40, 90, 5).add_log("catalyst", 1e-3, 1e-1);
  space.add_categorical("solvent", 3);
  space.add_measured("impurity", -kriga::unbounded, 2);
  return space;
}

// The yield and the impurity, in percent. A mixture with much salt sets solid, and gives neither.
std::optional<Vector> react(const Vector& x, std::mt19937& random) {
  if (x[2] > 0.45) return std::nullopt;
  std::normal_distribution<double> error;
  const double mixture =
      std::pow(x[0] - 0.4, 2) + std::pow(x[1] - 0.15, 2) + std::pow(x[2] - 0.3, 2);
  const double conditions =
      std::pow((x[4] - 80) / 45, 2) + std::pow(std::log10(x[5] / 0.02) / 2, 2);
  const double yield = (x[6] == 1 ? 95 : 80) * std::exp(-4 * mixture - conditions);
  return Vector{yield + error(random), std::exp((x[4] - 60) / 25) + x[1] + 0.03 * error(random)};
}

void record(kriga::Study& study, const kriga::Trial& trial, std::mt19937& random) {
  const std::optional<Vector> reading = react(trial.x, random);
  reading ? study.tell_all(trial.number, {*reading}) : study.fail(trial.number);
}

// Fifteen results from when temperatures up to 110° were allowed.
void add_old_results(kriga::Study& study, std::mt19937& random) {
  const Vector design = kriga::latin_hypercube(15, 7);
  for (auto u = design.begin(); u != design.end(); u += 7) {
    const double total = u[0] + u[1] + u[2] + u[3];
    const Vector x{u[0] / total,        u[1] / total,   u[2] / total,
                   u[3] / total,        30 + 80 * u[4], 1e-3 * std::pow(100, u[5]),
                   std::floor(3 * u[6])};
    record(study, {study.add(x), x}, random);
  }
}

void run(unsigned seed) {
  std::mt19937 random(seed);
  kriga::Study study(recipes(), kriga::Options("study").set("goal", "maximize"));
  add_old_results(study, random);
  std::cout.precision(3);
  for (int plate = 1; plate <= 6; ++plate) {
    const std::vector<kriga::Trial> trials = study.ask(8);
    const std::vector<std::byte> file = study.save();
    study = kriga::Study::load(file);  // days later
    for (const kriga::Trial& trial : trials) record(study, trial, random);

    const kriga::Report report = study.report();
    std::cout << "plate " << plate << ": yield " << report.number("recommendation.value") << " ("
              << report.number("recommendation.low") << " to "
              << report.number("recommendation.high") << "), " << report.number("failed")
              << " failed, " << report.number("expected_gain") << " to gain\n";
  }
  std::cout << study.history().text("names") << ':';
  for (const double setting : study.report().list("recommendation.x")) std::cout << ' ' << setting;
  std::cout << '\n';
}

}  // namespace

int main() try { run(1); } catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
