// A small design problem, and the value of any set of sites by the textbook's determinants.
#pragma once

#include <array>
#include <numeric>

#include "support/reference.hpp"

namespace kriga::test {

using Indices = std::vector<std::int64_t>;

inline Options by(const std::string& criterion) {
  Options options("select");
  options.set("criterion", criterion);
  return options;
}

inline double sum(const Vector& values) { return std::reduce(values.begin(), values.end()); }

inline Indices first(Index count) {
  Indices all(count);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// Points of two inputs.
inline Vector rows_of(const Vector& x, const Indices& rows) {
  Vector some;
  for (const Index i : rows) some.insert(some.end(), {x[2 * i], x[2 * i + 1]});
  return some;
}

// The least distance between two points.
inline double nearest(const Vector& x, Index d) {
  double least = HUGE_VAL;
  for (std::size_t a = 0; a < x.size(); a += d) {
    for (std::size_t b = 0; b < a; b += d) {
      double distance = 0;
      for (Index j = 0; j < d; ++j) distance = std::hypot(distance, x[a + j] - x[b + j]);
      least = std::min(least, distance);
    }
  }
  return least;
}

struct Field {
  Sample data;
  Vector sites;
  double noise = 0.05;

  static Real k(ConstSpan a, ConstSpan b) {
    return 2 * std::exp(-2 * (std::pow(Real{a[0]} - b[0], 2) + std::pow(Real{a[1]} - b[1], 2)));
  }

  [[nodiscard]] Gp gp() const {
    return Gp::fit(data.data(), fixed("se(variance = 2, lengthscale = 0.5)", noise));
  }
  [[nodiscard]] Points points() const { return {sites, 2}; }
  [[nodiscard]] Index size() const { return std::ssize(sites) / 2; }

  // With the data and these sites read; all readings are 0, so the evidence is a determinant.
  [[nodiscard]] Reference given(const Indices& set) const {
    Sample all{data.x, 2, Vector(data.size() + set.size())};
    for (const double coordinate : rows_of(sites, set)) all.x.push_back(coordinate);
    return {k, all, noise};
  }
  [[nodiscard]] double joint_entropy(const Indices& set) const {
    return given({}).log_evidence() - given(set).log_evidence();
  }

  [[nodiscard]] double entropy(const Indices& set) const {
    const double each = std::log(2 * std::acos(-1.0) * noise) / 2;
    return joint_entropy(set) - each * static_cast<double>(set.size());
  }
  [[nodiscard]] double mutual_information(const Indices& set) const {
    Indices rest = first(size());
    std::erase_if(rest, [&](Index i) { return std::ranges::count(set, i) > 0; });
    return joint_entropy(set) + joint_entropy(rest) - joint_entropy(first(size()));
  }
  [[nodiscard]] double variance_removed(const Indices& set, const Vector& targets,
                                        const Vector& weights) const {
    const Reference before = given({});
    const Reference after = given(set);
    double removed = 0;
    for (std::size_t t = 0; t < weights.size(); ++t) {
      const ConstSpan x = ConstSpan(targets).subspan(2 * t, 2);
      removed += weights[t] * (before.covariance(x, x) - after.covariance(x, x));
    }
    return removed / sum(weights);
  }
  [[nodiscard]] double value(std::string_view criterion, const Indices& set) const {
    if (criterion == "integrated_variance") return variance_removed(set, sites, Vector(size(), 1));
    return criterion == "entropy" ? entropy(set) : mutual_information(set);
  }
};

inline constexpr std::array regression_criteria{"entropy", "mutual_information",
                                                "integrated_variance"};

}  // namespace kriga::test
