// The criteria that need only a candidate's own means and variances.
#include <cmath>

#include "acquire/criterion.hpp"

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

class Pointwise : public Criterion {
 public:
  using Criterion::Criterion;

  void score(Index band, Span gains) final {
    for (Index i = 0; i < band_height; ++i) gains[i] = gain(band * band_height + i);
  }

 protected:
  [[nodiscard]] virtual double gain(Index i) const = 0;
};

// 1.96 sd − |mean − threshold| (Bryan et al. 2005), of the whole mixture.
class Straddle : public Pointwise {
 public:
  Straddle(Belief& belief, double threshold) : Pointwise(belief), threshold_(threshold) {}
  [[nodiscard]] bool diminishing() const override { return belief_.size() == 1; }

 private:
  [[nodiscard]] double gain(Index i) const override {
    const double centre = belief_.mean(i);
    const double variance =
        belief_.average(i, [&](double mu, double v) { return v + (mu - centre) * (mu - centre); });
    return 1.96 * std::sqrt(variance) - std::abs(centre - threshold_);
  }

  double threshold_;
};

// The variance of the components' means plus that of their standard deviations: their mean squared
// Wasserstein distance from their centre.
class Disagreement : public Pointwise {
 public:
  using Pointwise::Pointwise;

 private:
  [[nodiscard]] double gain(Index i) const override {
    const double centre = belief_.mean(i);
    const double sd = belief_.average(i, [](double /*mu*/, double v) { return std::sqrt(v); });
    return belief_.average(i, [&](double mu, double v) {
      return std::pow(mu - centre, 2) + std::pow(std::sqrt(v) - sd, 2);
    });
  }
};

// The entropy of a label, from the log of one of its two probabilities.
double label_entropy(double log_p) {
  const double q = -std::expm1(log_p);
  return q > 0 ? -(1 - q) * log_p - q * std::log(q) : 0;
}

// The label's entropy, less its mean entropy given f (Houlsby et al. 2011).
class Bald : public Pointwise {
 public:
  using Pointwise::Pointwise;
  [[nodiscard]] double flops() const override { return 2000 * nodes; }

 private:
  static constexpr int nodes = 40;

  [[nodiscard]] double gain(Index i) const override {
    const double p = belief_.average(
        i, [&](double mu, double v) { return std::exp(link_.averaged(mu, v).value); });
    const double given_f =
        belief_.average(i, [&](double mu, double v) { return mean_entropy(mu, v); });
    return std::max(label_entropy(std::log(std::max(p, 1 - p))) - given_f, 0.0);
  }

  // The midpoint rule, over the range in which neither the density nor the entropy has vanished.
  [[nodiscard]] double mean_entropy(double mu, double variance) const {
    constexpr double sds = 6;
    const double reach = 7 * link_.square_scale;
    const double sd = std::max(std::sqrt(variance), 1e-100);
    const double low = std::max(-sds, (-reach - mu) / sd);
    const double step = (std::min(sds, (reach - mu) / sd) - low) / nodes;
    double sum = 0;
    for (int k = 0; step > 0 && k < nodes; ++k) {
      const double z = low + (k + 0.5) * step;
      sum += step * normal_density(z) * label_entropy(link_.at(std::abs(mu + sd * z)).value);
    }
    return sum;
  }

  const Link& link_ = *belief_.posterior.model->link();
};

std::unique_ptr<Criterion> make_straddle(Belief& belief, double threshold) {
  return std::make_unique<Straddle>(belief, threshold);
}

using enum CriterionKind::Serves;

}  // namespace

const CriterionKind entropy_criterion{.name = "entropy",
                                      .serves = regression,
                                      .make = make_criterion<Entropy>,
                                      .monotone_submodular = true};
const CriterionKind straddle_criterion{"straddle", both, make_straddle};
const CriterionKind disagreement_criterion{"disagreement", both, make_criterion<Disagreement>};
const CriterionKind bald_criterion{"bald", classifiers, make_criterion<Bald>};

}  // namespace kriga::impl
