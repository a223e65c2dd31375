// The shared vectors in C++. Usage: vectors_cpp VECTORS FILE_TO_SAVE [FILE_TO_LOAD ...]
#include <cmath>
#include <fstream>
#include <iostream>
#include <iterator>
#include <kriga/kriga.hpp>
#include <map>
#include <sstream>

namespace {

using Vector = std::vector<double>;

struct Vectors : std::map<std::string, Vector> {
  explicit Vectors(const char* path) {
    std::ifstream file(path);
    for (std::string name, line; file >> name && std::getline(file, line);) {
      std::istringstream words(line);
      (*this)[name] = {std::istream_iterator<double>(words), {}};
    }
  }

  void expect(const std::string& name, const Vector& found) const {
    if (!std::ranges::equal(found, at(name),
                            [](double a, double b) { return std::abs(a - b) < 1e-7; }))
      throw std::runtime_error(name + " differs");
  }
};

kriga::Options with(const char* name, const char* value, const char* scope = "gp") {
  return std::move(kriga::Options(scope)
                       .set("kernel", "se(variance = 1, lengthscale = [1, 2])")
                       .set(name, value));
}

void check(const Vectors& v, const char* to_save, std::span<char*> to_load) {
  const char* noise = "gaussian(noise_variance = 0.01)";
  const kriga::Points x{v.at("x"), 2};
  const kriga::Points at{v.at("at"), 2};
  const auto gp = kriga::Gp::fit({x, v.at("y")}, with("likelihood", noise));
  v.expect("mean", gp.predict_latent(at).mean);
  v.expect("variance", gp.predict_latent(at).variance);
  v.expect("gains", gp.select(at, 2).gains);
  v.expect("quantile",
           kriga::Gp::fit({x, v.at("y")}, with("learn", "bpo")).predict_quantile(at, 0.9));
  v.expect(
      "probability",
      kriga::Gp::fit({x, v.at("labels")}, with("likelihood", "probit")).predict_probability(at));

  kriga::Study study(kriga::Space().add_real("a", 0, 1).add_log("b", 1, 9));
  for (const kriga::Trial& trial : study.ask(3)) study.tell(trial.number, trial.x[1]);
  v.expect("best", study.report().list("best.x"));
  kriga::Bandit bandit(x, with("likelihood", noise, "bandit"));
  bandit.add(std::vector<std::int64_t>{0, 1, 2, 3, 4, 5}, v.at("y"));
  v.expect("high", bandit.report().list("high"));

  const auto saved = gp.save();
  std::ofstream(to_save, std::ios::binary)
      .write(reinterpret_cast<const char*>(saved.data()), std::ssize(saved));
  for (const char* path : to_load) {
    std::ifstream file(path, std::ios::binary);
    const std::string bytes{std::istreambuf_iterator<char>(file), {}};
    v.expect("mean", kriga::Gp::load(std::as_bytes(std::span(bytes))).predict_latent(at).mean);
  }
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 3) throw std::runtime_error("too few arguments");
  check(Vectors(arguments[1]), arguments[2], {arguments + 3, arguments + count});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
