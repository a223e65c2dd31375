// The table of criteria, and those that need only a candidate's own means and variances.
#include "acquire/criterion.hpp"

#include <array>
#include <cmath>

namespace kriga::impl {
namespace {

// Σ w ½ log(1 + σ²/noise): what a reading tells of f, given θ.
class Entropy : public Criterion {
 public:
  using Criterion::Criterion;
  [[nodiscard]] bool diminishing() const override { return true; }

  void score(Index band, Span gains) override {
    std::ranges::fill(gains, 0);
    for (Index c = 0; c < belief_.size(); ++c)
      add_log1p(belief_.weight(c) / 2, 1 / belief_.noise(c), band_of(belief_[c].variance, band),
                gains);
  }
};

std::unique_ptr<Criterion> make_entropy(Belief& belief, double /*threshold*/) {
  return std::make_unique<Entropy>(belief);
}

// 1.96 sd − |mean − threshold| (Bryan et al. 2005), of the whole mixture.
double straddle(const Belief& belief, Index i, double threshold) {
  const double centre = belief.mean(i);
  const double variance =
      belief.average(i, [&](double mu, double v) { return v + (mu - centre) * (mu - centre); });
  return 1.96 * std::sqrt(variance) - std::abs(centre - threshold);
}

// The variance of the components' means plus that of their standard deviations: their mean squared
// Wasserstein distance from their centre.
double disagreement(const Belief& belief, Index i, double /*threshold*/) {
  const double centre = belief.mean(i);
  const double sd = belief.average(i, [](double /*mu*/, double v) { return std::sqrt(v); });
  return belief.average(i, [&](double mu, double v) {
    return std::pow(mu - centre, 2) + std::pow(std::sqrt(v) - sd, 2);
  });
}

// The entropy of a label, from the log of one of its two probabilities.
double label_entropy(double log_p) {
  const double q = -std::expm1(log_p);
  return q > 0 ? -(1 - q) * log_p - q * std::log(q) : 0;
}

// The midpoint rule, over the range in which neither the density nor the entropy has vanished.
double mean_entropy(const Link& link, double mu, double variance) {
  constexpr int nodes = 40;
  constexpr double sds = 6;
  const double reach = 7 * link.square_scale;
  const double sd = std::max(std::sqrt(variance), 1e-100);
  const double low = std::max(-sds, (-reach - mu) / sd);
  const double step = (std::min(sds, (reach - mu) / sd) - low) / nodes;
  double sum = 0;
  for (int k = 0; step > 0 && k < nodes; ++k) {
    const double z = low + (k + 0.5) * step;
    sum += step * normal_density(z) * label_entropy(link.at(std::abs(mu + sd * z)).value);
  }
  return sum;
}

// The label's entropy, less its mean entropy given f (Houlsby et al. 2011).
double bald(const Belief& belief, Index i, double /*threshold*/) {
  const Link& link = *belief.posterior.model->link();
  const double p =
      belief.average(i, [&](double mu, double v) { return std::exp(link.averaged(mu, v).value); });
  const double given_f =
      belief.average(i, [&](double mu, double v) { return mean_entropy(link, mu, v); });
  return std::max(label_entropy(std::log(std::max(p, 1 - p))) - given_f, 0.0);
}

// `Falls` says that no pick raises the gain under one component.
template <auto Gain, int Flops = 30, bool Falls = false>
std::unique_ptr<Criterion> pointwise(Belief& belief, double threshold) {
  class Pointwise : public Criterion {
   public:
    Pointwise(Belief& belief, double threshold) : Criterion(belief), threshold_(threshold) {}
    [[nodiscard]] double flops() const override { return Flops; }
    [[nodiscard]] bool diminishing() const override { return Falls && belief_.size() == 1; }
    void score(Index band, Span gains) override {
      for (Index i = 0; i < band_height; ++i)
        gains[i] = Gain(belief_, band * band_height + i, threshold_);
    }

   private:
    double threshold_;
  };
  return std::make_unique<Pointwise>(belief, threshold);
}

using enum CriterionKind::Serves;

constexpr std::array criteria{
    CriterionKind{
        .name = "entropy", .serves = regression, .make = make_entropy, .monotone_submodular = true},
    CriterionKind{"mutual_information", regression, make_mutual_information,
                  mutual_information_doubles},
    CriterionKind{"integrated_variance", regression, make_integrated_variance,
                  integrated_variance_doubles, true},
    CriterionKind{.name = "straddle",
                  .serves = both,
                  .make = pointwise<straddle, 30, true>,
                  .has_threshold = true},
    CriterionKind{.name = "disagreement",
                  .serves = both,
                  .make = pointwise<disagreement>,
                  .needs_mixture = true},
    CriterionKind{"bald", classifiers, pointwise<bald, 80'000>},
    CriterionKind{"epig", classifiers, make_epig, epig_doubles, true},
};

}  // namespace

std::vector<std::string_view> selection_criteria() { return names_of(criteria); }

std::string criteria_that(bool CriterionKind::* have) {
  std::vector<std::string_view> names;
  for (const CriterionKind& kind : criteria) {
    if (kind.*have) names.push_back(kind.name);
  }
  return join(names, " or ");
}

const CriterionKind& criterion_named(std::string_view name) {
  return *std::ranges::find(criteria, name, &CriterionKind::name);
}

}  // namespace kriga::impl
