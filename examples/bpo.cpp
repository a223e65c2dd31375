// Figures 1 to 5 of Chamon, Paternain and Ribeiro, "Learning Gaussian processes with Bayesian
// posterior optimization" (2019). It writes them as blocks of data for bpo.gnuplot.
#include <array>
#include <cmath>
#include <fstream>
#include <iostream>
#include <kriga/kriga.hpp>

namespace {

using Vector = std::vector<double>;

constexpr std::array x{0.19, 0.29, 1.32, 2.07, 4.56, 4.95, 6.4};
constexpr std::array y{1.6, 1.46, 0.94, -0.64, -1.23, -0.54, 0.46};
constexpr int cells = 120;

// k = exp(−κ r²/2), where θ is (1, κ, the noise variance).
kriga::Options model() {
  kriga::Options options;
  options.set("kernel", "se(variance = 1, precision in [0, 6] uniform)").set("mean", "zero");
  options.set("likelihood", "gaussian(noise_variance in [1e-14, 1] uniform)");
  return options;
}

// A height at each node of a grid, in scan lines.
void write_surface(std::ostream& out, const Vector& nodes, const Vector& heights) {
  for (std::size_t i = 0; i < heights.size(); ++i) {
    out << nodes[3 * i + 1] << ' ' << nodes[3 * i + 2] << ' ' << heights[i] << '\n';
    if ((i + 1) % cells == 0) out << '\n';
  }
  out << '\n';
}

void write_prediction(std::ostream& out, const kriga::Gp& gp) {
  Vector at;
  for (int i = 0; i <= 200; ++i) at.push_back(-1 + i / 22.0);
  const Vector mean = gp.predict_latent({at, 1}).mean;
  const Vector low = gp.predict_latent_quantile({at, 1}, 0.025);
  const Vector high = gp.predict_latent_quantile({at, 1}, 0.975);
  for (std::size_t i = 0; i < at.size(); ++i)
    out << at[i] << ' ' << mean[i] << ' ' << low[i] << ' ' << high[i] << '\n';
  out << "\n\n";
}

// The paper sums the loss where kriga averages it, so its weights are divided by 7.
kriga::Gp solve(const kriga::Data& data, const char* validation, double entropy, double sparsity,
                double moment) {
  kriga::Options options = model();
  options.set("learn", "bpo").set("bpo.loss", "squared").set("bpo.validation", validation);
  options.set("bpo.entropy", entropy / 7).set("bpo.sparsity", sparsity / 7);
  options.set("bpo.first_moment", "se.precision = " + std::to_string(moment / 7));
  options.set("bpo.grid", cells).set("bpo.resolution", 1);  // an even grid, for the contours
  return kriga::Gp::fit(data, options);
}

kriga::Gp climb(const kriga::Data& data, const Vector& start) {
  const auto gp =
      kriga::Gp::fit(data, model().set("learn", "ml").set("ml.start", start).set("ml.starts", 1));
  std::cout << "Figure 1: log evidence " << gp.report().number("log_evidence") << " at "
            << gp.report().text("kernel") << '\n';
  return gp;
}

void write_figures(std::ostream& out) {
  const kriga::Data data({x, 1}, y);
  const std::array maxima{climb(data, {1, 1, 0.05}), climb(data, {1, 5, 1e-5})};
  const std::array mixtures{solve(data, "in_sample", 1, 0, 0), solve(data, "in_sample", 1, 2, 0),
                            solve(data, "in_sample", 1, 2, 1),
                            solve(data, "leave_one_out", 5, 3, 0)};
  const Vector nodes = mixtures[0].report().list("bpo.nodes");
  Vector likelihoods;
  for (std::size_t i = 0; i < nodes.size(); i += 3) {
    likelihoods.push_back(std::exp(maxima[0].log_evidence(std::span(nodes).subspan(i, 3)).value));
  }
  write_surface(out, nodes, likelihoods);
  write_prediction(out, maxima[0]);
  for (int figure = 2; const kriga::Gp& gp : mixtures) {
    const kriga::Report report = gp.report();
    std::cout << "Figure " << figure++ << ": xi " << report.number("bpo.xi") << ", objective "
              << report.number("bpo.objective") << ", support " << report.number("bpo.support")
              << '\n';
    write_surface(out, nodes, report.list("bpo.densities"));
    write_prediction(out, gp);
  }
  write_prediction(out, maxima[1]);
  for (std::size_t i = 0; i < x.size(); ++i) out << x.at(i) << ' ' << y.at(i) << '\n';
}

}  // namespace

int main() try {
  std::ofstream out("bpo.dat");
  out.exceptions(std::ios::failbit | std::ios::badbit);
  write_figures(out);
  out.close();
} catch (const std::exception& error) {
  std::cerr << "bpo.dat: " << error.what() << '\n';
  return 1;
}
