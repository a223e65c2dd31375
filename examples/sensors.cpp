// Places 20 sensors on a lake by each of three criteria, and writes them for sensors.gnuplot with
// the doubt that they leave.
#include <cmath>
#include <fstream>
#include <iostream>
#include <kriga/kriga.hpp>

namespace {

using Vector = std::vector<double>;

// The sites of a grid that lie within a lobed shore.
Vector lake() {
  Vector sites;
  for (int row = -30; row <= 30; ++row) {
    for (int column = -30; column <= 30; ++column) {
      const double angle = std::atan2(row, column);
      if (std::hypot(row, column) < 22 + 5 * std::sin(3 * angle) + 2 * std::cos(5 * angle))
        sites.insert(sites.end(), {column / 10.0, row / 10.0});
    }
  }
  return sites;
}

void place(const char* criterion, const kriga::Gp& prior, const Vector& sites, std::ostream& out) {
  const kriga::Selection chosen =
      prior.select({sites, 2}, 20, kriga::Options("select").set("criterion", criterion));
  Vector sensors;
  for (const auto i : chosen.indices) {
    sensors.insert(sensors.end(), {sites[2 * i], sites[2 * i + 1]});
    out << sites[2 * i] << ' ' << sites[2 * i + 1] << '\n';
  }
  out << "\n\n";

  // The variance that is left does not depend on what the sensors read.
  const Vector left =
      prior.condition({{sensors, 2}, Vector(20)}).predict_latent({sites, 2}).variance;
  double sum = 0;
  for (std::size_t i = 0; i < left.size(); ++i) {
    out << sites[2 * i] << ' ' << sites[2 * i + 1] << ' ' << std::sqrt(left[i]) << '\n';
    sum += left[i];
  }
  out << "\n\n";
  std::cout << criterion << " leaves a mean variance of " << sum / static_cast<double>(left.size())
            << '\n';
}

}  // namespace

int main() try {
  kriga::Options model;  // with no data yet, it is stated in full
  model.set("kernel", "matern52(variance = 1, lengthscale = 1)").set("mean", "zero");
  model.set("likelihood", "gaussian(noise_variance = 0.01)");
  const kriga::Gp prior = kriga::Gp::fit({{{}, 2}, {}}, model);

  std::ofstream out("sensors.dat");
  out.exceptions(std::ios::failbit | std::ios::badbit);
  for (const char* criterion : {"entropy", "mutual_information", "integrated_variance"})
    place(criterion, prior, lake(), out);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
