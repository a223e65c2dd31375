// A BPO problem with a known answer: a quadratic cost in the unit cube.
#pragma once

#include <numbers>

#include "learn/bpo/dual.hpp"
#include "support/support.hpp"

namespace kriga::test {

// The cost is ½ Σ ((uₖ − centre)/sdₖ)², so with λ_H = 1 and no sparsity the solution is normal.
struct Bowl {
  static constexpr double centre = 0.4123;
  Vector sd;
  impl::Penalty penalty{1};

  [[nodiscard]] impl::Terrain terrain() const {
    const auto evaluate = [this](impl::Node& node, int /*worker*/, bool /*follows*/) {
      node.theta = node.place;
      node.cost = 0;
      for (std::size_t k = 0; k < sd.size(); ++k)
        node.cost += std::pow((node.place[k] - centre) / sd[k], 2) / 2;
    };
    return {std::ssize(sd),
            0,
            1,
            evaluate,
            [=](std::span<impl::Node> nodes) {
              for (impl::Node& node : nodes) evaluate(node, 0, false);
            },
            [this](const impl::Nodes& nodes) { return solve_dual(nodes, penalty).weights; },
            [] { return false; }};
  }

  [[nodiscard]] double log_normaliser() const {
    double sum = 0;
    for (const double each : sd) sum += std::log(each * std::sqrt(2 * std::numbers::pi));
    return sum;
  }
};

}  // namespace kriga::test
