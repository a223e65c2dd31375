// Labels two interlocking arcs, and writes the map of probabilities for classify.gnuplot.
#include <cmath>
#include <fstream>
#include <iostream>
#include <kriga/kriga.hpp>
#include <numbers>
#include <random>

namespace {

using Vector = std::vector<double>;

struct Cases {
  Vector x;
  Vector labels;
};

Cases arcs(int count, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> angle(0, std::numbers::pi);
  std::normal_distribution<double> scatter(0, 0.25);
  Cases cases;
  for (int i = 0; i < count; ++i) {
    const double side = i % 2 == 0 ? 1 : -1;
    const double along = angle(random);
    cases.x.push_back(side * (std::cos(along) - 0.5) + scatter(random));
    cases.x.push_back(side * (std::sin(along) - 0.25) + scatter(random));
    cases.labels.push_back(side);
  }
  return cases;
}

void write_map(std::ostream& out, const kriga::Gp& gp) {
  for (int row = -60; row <= 60; ++row) {
    Vector x;
    for (int column = -90; column <= 90; ++column) x.insert(x.end(), {column / 30.0, row / 30.0});
    const Vector p = gp.predict_probability({x, 2});
    for (std::size_t i = 0; i < p.size(); ++i)
      out << x[2 * i] << ' ' << x[2 * i + 1] << ' ' << p[i] << '\n';
    out << '\n';
  }
  out << '\n';
}

}  // namespace

int main() try {
  const Cases known = arcs(150, 1);
  const kriga::Gp gp =
      kriga::Gp::fit({{known.x, 2}, known.labels}, kriga::Options().set("likelihood", "probit"));

  const Cases fresh = arcs(1000, 2);
  int right = 0;
  for (const double log_p : gp.log_density({{fresh.x, 2}, fresh.labels}))
    right += std::exp(log_p) > 0.5 ? 1 : 0;
  std::cout << gp.report().text("kernel") << '\n' << right << " of 1000 new cases are right\n";

  std::ofstream out("classify.dat");
  out.exceptions(std::ios::failbit | std::ios::badbit);
  write_map(out, gp);
  for (std::size_t i = 0; i < known.labels.size(); ++i)
    out << known.x[2 * i] << ' ' << known.x[2 * i + 1] << ' ' << known.labels[i] << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
