#include "support/support.hpp"

#include <hwy/targets.h>

#include <fstream>
#include <numeric>
#include <random>
#include <sstream>

namespace kriga::test {
namespace {

template <class Distribution>
Vector draws(Index count, unsigned seed, Distribution distribution) {
  std::mt19937_64 engine(seed);
  Vector values(count);
  for (double& value : values) value = distribution(engine);
  return values;
}

}  // namespace

Vector uniform(Index count, unsigned seed, double low, double high) {
  return draws(count, seed, std::uniform_real_distribution(low, high));
}

Vector normal(Index count, unsigned seed) { return draws(count, seed, std::normal_distribution()); }

impl::Matrix random_matrix(Index rows, Index cols, unsigned seed) {
  impl::Matrix a(rows, cols);
  impl::copy({uniform(rows * cols, seed).data(), rows, cols, rows}, a);
  return a;
}

Vector entries(impl::ConstView a) {
  Vector values(a.rows * a.cols);
  impl::copy(a, {values.data(), a.rows, a.cols, a.rows});
  return values;
}

Vector naive_product(impl::ConstView a, impl::ConstView b, bool transpose_b) {
  const Index cols = transpose_b ? b.rows : b.cols;
  Vector c(a.rows * cols);
  for (Index j = 0; j < cols; ++j) {
    for (Index k = 0; k < a.cols; ++k) {
      const double entry = transpose_b ? b(j, k) : b(k, j);
      for (Index i = 0; i < a.rows; ++i) c[i + j * a.rows] += a(i, k) * entry;
    }
  }
  return c;
}

Sample Sample::without(Index i) const {
  Sample rest = *this;
  rest.x.erase(rest.x.begin() + i * d, rest.x.begin() + (i + 1) * d);
  rest.y.erase(rest.y.begin() + i);
  if (!noise.empty()) rest.noise.erase(rest.noise.begin() + i);
  return rest;
}

Sample smooth_sample(Index n, Index d, unsigned seed, double noise_sd) {
  Sample sample{uniform(n * d, seed), d, normal(n, seed + 1000)};
  for (Index i = 0; i < n; ++i) {
    const ConstSpan x = sample.point(i);
    sample.y[i] = noise_sd * sample.y[i] + std::sin(3 * x[0]) + (d > 1 ? x[1] * x[1] : 0);
  }
  return sample;
}

Sample read_sample(const std::string& path) {
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error("cannot read " + path);
  Sample sample{{}, std::ranges::count(line, ','), {}};
  while (std::getline(file, line)) {
    std::istringstream row(line);
    for (std::string cell; std::getline(row, cell, ',');) sample.x.push_back(std::stod(cell));
    sample.y.push_back(sample.x.back());
    sample.x.pop_back();
  }
  return sample;
}

std::string source_path(const std::string& relative) { return KRIGA_SOURCE_DIR "/" + relative; }

Options fixed(const std::string& kernel, double noise_variance) {
  Options options;
  options.set("kernel", kernel).set("mean", "zero");
  options.set("likelihood", impl::cat("gaussian(noise_variance = ", noise_variance, ")"));
  return options;
}

Vector differences(const std::function<double(const Vector&)>& f, const Vector& x, double step) {
  Vector gradient(x.size());
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto at = [&](double steps) {
      Vector moved = x;
      moved[i] += steps * step;
      return f(moved);
    };
    gradient[i] = (8 * (at(1) - at(-1)) - (at(2) - at(-2))) / (12 * step);
  }
  return gradient;
}

std::string message_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "(no error)";
}

void with_each_instruction_set(const std::function<void()>& test) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

double mean_log_density(const Gp& gp, const Sample& test) {
  const Vector densities = gp.log_density(test.data());
  return std::reduce(densities.begin(), densities.end()) / static_cast<double>(test.size());
}

}  // namespace kriga::test
