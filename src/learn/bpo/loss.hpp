// Losses, and their expectation over the posterior of f at a reading.
#pragma once

#include <functional>
#include <string_view>

#include "model/link.hpp"
#include "numerics/quadrature.hpp"

namespace kriga::impl {

// The posterior at a reading y: f ~ N(y − miss, variance), and y − f has this noise variance.
// A label is y = ±1.
struct Marginal {
  double miss;
  double variance;
  double noise;
};

// The caller's own: loss[k] = ℓ(f[k], y[k]).
using LossFunction = std::function<void(ConstSpan f, ConstSpan y, Span loss)>;

std::vector<std::string_view> loss_names();

class Loss {
 public:
  Loss(std::string_view name, double threshold, const Link* link = nullptr);  // a link for labels
  Loss(LossFunction function, Index order);  // integrated by Gauss–Hermite

  // The mean over the readings of the expected loss.
  [[nodiscard]] double risk(std::span<const Marginal> marginals, ConstSpan y) const;

  // The size of the loss where y varies by `sd`, which makes a weight independent of units.
  [[nodiscard]] double unit(double sd) const;

  [[nodiscard]] bool custom() const { return kind_ == nullptr; }

  [[nodiscard]] std::string_view name() const;

  struct Kind;

 private:
  [[nodiscard]] double custom_total(std::span<const Marginal> marginals, ConstSpan y) const;

  const Kind* kind_ = nullptr;
  double threshold_ = 0;
  const Link* link_ = nullptr;
  LossFunction function_;
  Quadrature rule_;
};

}  // namespace kriga::impl
