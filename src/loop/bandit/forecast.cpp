#include "loop/bandit/forecast.hpp"

#include "acquire/believer.hpp"
#include "acquire/merit.hpp"
#include "numerics/blas.hpp"
#include "posterior/joint.hpp"

namespace kriga::impl {

Forecast::Forecast(const Arms& arms, ConstSpan context, Posterior posterior, const Cells& cells,
                   double noise)
    : arms_(arms),
      context_(context),
      posterior_(std::move(posterior)),
      noise_(noise),
      by_arm_(arms.size()) {
  if (!context.empty()) return;
  for (Index c = 0; c < posterior_.size(); ++c)
    own_ += posterior_.weights[c] * posterior_.components[c].noise_variance();
  for (const auto& [locus, tally] : cells.all) {
    if (locus.arm != Locus::several) by_arm_[locus.arm] = {tally.mean, tally.weight};
  }
}

void Forecast::believe(std::span<const Locus* const> awaited) {
  if (awaited.empty()) return;
  Data believed{Matrix(std::ssize(awaited), posterior_.data->dimension()),
                {},
                Vector(awaited.size(), noise_)};
  for (Index i = 0; const Locus* locus : awaited) {
    copy(as_row(locus->x), believed.x.row_range(i++, 1));
    ++by_arm_[locus->arm].awaited;
  }
  posterior_ = believing(posterior_, believed);
}

double Forecast::mean_given(Index arm, double f) const {
  return std::lerp(by_arm_[arm].mean, f, kept(by_arm_[arm].weight));
}

// A few independent arms say little of the tail of the rest, so an untried one gets thrice the sd.
double Forecast::variance_given(double weight) const {
  return (weight == 0 && arms_.featureless() ? 9 : kept(weight)) * own_;
}

void Forecast::for_each(std::span<const Index> arms, const Visit& visit) const {
  const Matrix means(posterior_.size(), std::ssize(arms));
  const Matrix variances(means.rows, means.cols);
  predict_components(posterior_, arms_.inputs(arms, context_), means, variances);
  for (Index i = 0; i < means.cols; ++i) {
    const double weight = by_arm_[arms[i]].weight + by_arm_[arms[i]].awaited;
    for (double& mean : means.col(i)) mean = mean_given(arms[i], mean);
    for (double& variance : variances.col(i))
      variance = std::pow(kept(weight), 2) * variance + variance_given(weight);
    visit({posterior_.weights, means.col(i), variances.col(i)}, i);
  }
}

Vector Forecast::bounds(std::span<const Index> arms, ConstSpan sds) const {
  Vector values(arms.size());
  for_each(arms, [&](const NormalMixture& g, Index i) { values[i] = confidence_bound(g, sds[i]); });
  return values;
}

std::vector<Index> Forecast::winners(std::span<const Index> arms, Index count,
                                     Random& random) const {
  constexpr Index most = 256;
  std::vector<Index> field(arms.begin(), arms.end());
  if (std::ssize(arms) > most) {
    const Vector hopes = bounds(arms, Vector(arms.size(), 3));
    const std::vector<Index> lots = random.permutation(std::ssize(arms));  // which break ties
    field = lots;
    std::ranges::sort(field, std::greater(), [&](Index i) { return std::pair(hopes[i], lots[i]); });
    field.resize(most);
    for (Index& entry : field) entry = arms[entry];
  }
  const Index m = std::ssize(field);
  const Vector x = flattened(arms_.inputs(field, context_));
  Vector draws(count * m);
  sample(posterior_, {x.data(), m, posterior_.data->dimension()}, Quantity::latent, count,
         static_cast<Index>(random()), draws.data());
  std::vector<Index> best(count);
  for (Index s = 0; s < count; ++s) {
    const Span g = Span(draws).subspan(s * m, m);
    for (Index i = 0; i < m; ++i) {
      g[i] = mean_given(field[i], g[i]) +
             std::sqrt(variance_given(by_arm_[field[i]].weight)) * random.normal();
    }
    best[s] = field[std::ranges::max_element(g) - g.begin()];
  }
  return best;
}

ArmBelief Forecast::belief(double time) const {
  const Index m = arms_.size();
  const Vector x = flattened(arms_.columns());
  ArmBelief all{Vector(m), Vector(m), {}, noise_, time};
  Vector entries(m * m);
  predict_joint(posterior_, {x.data(), m, arms_.columns().cols}, all.mean.data(), entries.data());
  const View covariance{entries.data(), m, m, m};
  Vector shares(m);
  for (Index i = 0; i < m; ++i) shares[i] = kept(by_arm_[i].weight);
  for (Index j = 0; j < m; ++j) {
    for (Index i = j; i < m; ++i) covariance(i, j) *= shares[i] * shares[j];
    all.variance[j] = covariance(j, j) += variance_given(by_arm_[j].weight);
    all.mean[j] = mean_given(j, all.mean[j]);
  }
  all.root = semidefinite_root(covariance, rounding_share(m) * std::ranges::max(all.variance));
  return all;
}

}  // namespace kriga::impl
