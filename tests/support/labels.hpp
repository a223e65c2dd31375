// Labelled data, and the links by brute force.
#pragma once

#include <array>
#include <numbers>
#include <numeric>

#include "support/reference.hpp"

namespace kriga::test {

// The sign of a smooth function plus noise, as 0 or 1.
inline Sample labelled_sample(Index n, Index d, unsigned seed, double noise_sd = 0.3) {
  Sample sample = smooth_sample(n, d, seed, noise_sd);
  const Vector other = smooth_sample(100, d, 0).y;
  const double middle = std::reduce(other.begin(), other.end()) / 100;
  for (double& y : sample.y) y = y > middle ? 1 : 0;
  return sample;
}

struct Method {
  const char* link;
  const char* inference;

  [[nodiscard]] Options options(const std::string& kernel, const char* mean = "zero") const {
    Options all;
    all.set("likelihood", link).set("inference", inference).set("kernel", kernel).set("mean", mean);
    return all;
  }
};
inline constexpr std::array methods{Method{"probit", "ep"}, Method{"logit", "ep"},
                                    Method{"probit", "laplace"}, Method{"logit", "laplace"}};

inline Real likelihood(std::string_view link, Real z) {
  return link == "logit" ? 1 / (1 + std::exp(-z)) : std::erfc(-z / std::sqrt(Real{2})) / 2;
}

// N(f; mean, variance) p(y f), by the trapezoid rule over `reach` standard deviations.
struct Tilted {
  Real mass = 0;
  Real mean = 0;
  Real variance = 0;

  Tilted(std::string_view link, Real y, Real centre, Real spread, int reach = 9) {
    const Real sd = std::sqrt(spread);
    const auto steps = static_cast<int>(4 * std::max<Real>(sd, 1));
    for (int k = -reach * steps; k <= reach * steps; ++k) {
      const Real z = static_cast<Real>(k) / steps;
      const Real weight = std::exp(-z * z / 2) * likelihood(link, y * (centre + sd * z));
      mass += weight;
      mean += weight * z;
      variance += weight * z * z;
    }
    variance = spread * (variance / mass - mean * mean / (mass * mass));
    mean = centre + sd * mean / mass;
    mass /= steps * std::sqrt(2 * std::numbers::pi_v<Real>);
  }
};

}  // namespace kriga::test
