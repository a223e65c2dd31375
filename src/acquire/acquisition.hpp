// The log of an acquisition function: a sum of terms, each of its own model.
#pragma once

#include "posterior/marginals.hpp"

namespace kriga::impl {

class Acquisition {
 public:
  void add(std::shared_ptr<const Posterior> posterior, Functional merit) {
    terms_.emplace_back(std::move(posterior), std::move(merit));
  }

  // At each row of u, with a column of `gradients` for each unless that is empty.
  void evaluate(ConstView u, Span values, View gradients = {}) const {
    std::ranges::fill(values, 0);
    fill(gradients, 0);
    for (const auto& [posterior, merit] : terms_)
      add_functional(*posterior, u, merit, values, gradients);
    std::ranges::replace_if(values, [](double value) { return std::isnan(value); }, -infinity);
  }

  [[nodiscard]] Vector at(ConstView u) const {
    Vector values(u.rows);
    evaluate(u, values);
    return values;
  }

 private:
  std::vector<std::pair<std::shared_ptr<const Posterior>, Functional>> terms_;
};

}  // namespace kriga::impl
