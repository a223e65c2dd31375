// A posterior: a weighted list of components. Maximum likelihood gives a list of one.
#pragma once

#include <memory>
#include <vector>

#include "core/shelf.hpp"
#include "model/model.hpp"
#include "posterior/component.hpp"

namespace kriga::impl {

inline constexpr Index most_readings = 200'000;
inline constexpr Index most_components = 500;

// Refuses `count` components on n readings if they are beyond the limit or the machine.
inline void require_components(Index n, Index count) {
  require_memory(static_cast<double>(count) * static_cast<double>(n) * static_cast<double>(n) / 2,
                 "conditioning on", n);
  require(n <= most_readings, "n is ", n, ", beyond the limit of ", most_readings,
          " readings in a model");
}

struct Posterior {
  std::shared_ptr<const Model> model;
  std::shared_ptr<const Data> data;
  std::vector<Component> components;
  Vector weights;  // positive, and summing to one
  int thread_limit = 0;
  mutable Shelf scratch = {};

  [[nodiscard]] Index size() const { return std::ssize(components); }
  [[nodiscard]] std::vector<Vector> thetas() const {
    std::vector<Vector> all;
    all.reserve(components.size());
    for (const Component& component : components) all.push_back(component.theta);
    return all;
  }

  void require_dimension(Index d) const {
    require(d == data->dimension(), "d is ", d, ", but the model was fitted to points with ",
            data->dimension(), " inputs");
  }
};

inline void require_level(double level) {
  require(level > 0 && level < 1, "level is ", level, "; it must lie strictly between 0 and 1");
}

// The function f, or a new reading y of it, which adds the likelihood's noise.
enum class Quantity { latent, observed };

inline void require_quantity(const Posterior& posterior, Quantity quantity) {
  if (quantity == Quantity::latent) return;
  posterior.model->require_regression("an observed value",
                                      "ask for a probability, or for the latent function");
}

}  // namespace kriga::impl
