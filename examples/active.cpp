// Learns where a wavy boundary lies from labels that it picks, and from random ones, and writes
// both learning curves for active.gnuplot.
#include <algorithm>
#include <cmath>
#include <fstream>
#include <iostream>
#include <kriga/kriga.hpp>
#include <numeric>
#include <random>

namespace {

using Vector = std::vector<double>;

constexpr std::int64_t batch = 5;
constexpr std::size_t rounds = 16;
constexpr unsigned repeats = 8;

kriga::Data labelled(const Vector& x) {
  Vector labels;
  for (std::size_t i = 0; i < x.size(); i += 2)
    labels.push_back(x[i + 1] > 0.5 + 0.2 * std::sin(7 * x[i]) ? 1 : 0);
  return {{x, 2}, labels};
}

// Adds the test log loss after each round to `curve`, as one of the repeats.
void learn(bool actively, unsigned seed, Vector& curve) {
  std::mt19937 random(seed);
  Vector pool(600);
  for (double& value : pool) value = std::uniform_real_distribution<double>()(random);
  const kriga::Data test = labelled(kriga::sobol(1024, 2));

  Vector known;
  std::vector<std::int64_t> next(batch);
  for (double& loss : curve) {
    if (known.empty() || !actively) std::iota(next.begin(), next.end(), 0);
    std::ranges::sort(next, std::greater());
    for (const auto i : next) {
      known.insert(known.end(), {pool[2 * i], pool[2 * i + 1]});
      pool.erase(pool.begin() + 2 * i, pool.begin() + 2 * i + 2);
    }
    const kriga::Gp gp =
        kriga::Gp::fit(labelled(known), kriga::Options().set("likelihood", "probit"));
    for (const double log_p : gp.log_density(test)) loss -= log_p / 1024 / repeats;
    if (actively) next = gp.select({pool, 2}, batch).indices;
  }
}

}  // namespace

int main() try {
  Vector picked(rounds);
  Vector drawn(rounds);
  for (unsigned seed = 0; seed < repeats; ++seed) {
    learn(true, seed, picked);
    learn(false, seed, drawn);
  }
  std::ofstream out("active.dat");
  out.exceptions(std::ios::failbit | std::ios::badbit);
  for (std::size_t k = 0; k < rounds; ++k)
    out << batch * (k + 1) << ' ' << picked[k] << ' ' << drawn[k] << '\n';
  const auto match =
      std::ranges::find_if(picked, [&](double loss) { return loss <= drawn.back(); });
  std::cout << batch * (match - picked.begin() + 1) << " picked labels do as well as "
            << batch * rounds << " random ones\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
