#include "posterior/noise_sweep.hpp"

#include <cmath>

#include "posterior/precision.hpp"

namespace kriga::impl {

NoiseSweep::NoiseSweep(const Model& model, const Data& data)
    : model_(model),
      data_(data),
      driver_(model.kernel()),
      factor_(data.size()),
      rotated_(data.size(), model.mean().free_count() + 1),
      whitened_(data.size(), rotated_.cols) {}

void NoiseSweep::reduce(ConstSpan theta) {
  const View k = factor_.matrix();
  driver_.values(model_.coefficients(theta), data_.x, data_.x, k);
  prior_ = 0;
  for (Index i = 0; i < k.rows; ++i) prior_ = std::max(prior_, k(i, i));
  if (!std::isfinite(prior_)) return;
  factor_.reduce();
  write_targets(model_.mean(), data_.x, data_.y, whitened_);
  fill(rotated_, 0);
  add_product(1, transposed(factor_.q()), whitened_, rotated_);
}

bool NoiseSweep::try_condition(double c, double noise) {
  constexpr double margin = 1000;
  const Index n = data_.size();
  const Index p = rotated_.cols - 1;
  if (!(noise > margin * rounding_share(n) * c * prior_) || !factor_.factorize(c, noise))
    return false;
  copy(rotated_, whitened_);
  factor_.forward(whitened_);

  const Matrix work(n, 2 * (p + 1));
  const View before = work.col_range(0, p + 1);     // [residual Q], which L⁻ᵀ takes to
  const View after = work.col_range(p + 1, p + 1);  // [α C]
  trend_.fit(whitened_, before.col(0));
  copy(trend_.basis(), before.col_range(1, p));
  Vector whole = factor_.backward(before, after);
  alpha.assign(after.col(0).begin(), after.col(0).end());
  precision_diagonal = less_trend(std::move(whole), after.col_range(1, p));
  log_evidence = trend_.log_evidence(factor_.log_determinant());
  return std::isfinite(log_evidence);
}

}  // namespace kriga::impl
