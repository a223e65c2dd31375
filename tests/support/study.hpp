// Small studies, and a loop that runs them.
#pragma once

#include "support/support.hpp"

namespace kriga::test {

using Objective = std::function<double(const Vector&)>;

inline Options with(const char* name, const auto& value) {
  return std::move(Options("study").set(name, value));
}

inline Space unit_box(int d) {
  Space space;
  for (int j = 0; j < d; ++j) space.add_real(impl::cat("x", j), 0, 1);
  return space;
}

// It is least, at 0, where x = (0.8, 0.3).
inline double valley(const Vector& x) {
  return 1 - std::exp(-8 * std::pow(x[0] - 0.8, 2)) +
         5 * std::pow(x[1] - 0.3 - (x[0] - 0.8) / 2, 2);
}

// The points that were tried. NaN is a failure.
inline std::vector<Vector> run(Study& study, int rounds, const Objective& f, int batch = 1) {
  std::vector<Vector> tried;
  for (int round = 0; round < rounds; ++round) {
    for (const Trial& trial : study.ask(batch)) {
      const double value = f(tried.emplace_back(trial.x));
      std::isnan(value) ? study.fail(trial.number) : study.tell(trial.number, value);
    }
  }
  return tried;
}

inline bool distinct(std::vector<Vector> points) {
  std::ranges::sort(points);
  return std::ranges::adjacent_find(points) == points.end();
}

}  // namespace kriga::test
