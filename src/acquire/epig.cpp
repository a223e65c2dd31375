// Expected predictive information gain (Bickford Smith et al. 2023): the mutual information of a
// candidate's label and a target's, averaged over the targets.
//
// Under the probit link a label is the sign of f plus standard noise, so two labels have a
// bivariate normal's orthant probabilities. The logit link is taken for the nearest probit.
#include <cmath>

#include "acquire/criterion.hpp"
#include "acquire/cross_covariance.hpp"

namespace kriga::impl {
namespace {

class Epig : public Criterion {
 public:
  explicit Epig(Belief& belief)
      : Criterion(belief),
        menu_(belief.menu),
        stored_(belief, false),
        labels_(menu_.x.rows, 3 * belief.size()),
        p_(menu_.x.rows) {}

  [[nodiscard]] double flops() const override {
    return 400 * static_cast<double>(menu_.target_weights.size());
  }

  void prepare() override {
    belief_.catch_up_all();
    stored_.take_in_picks();
    const double noise = belief_.posterior.model->link()->square_scale;
    std::ranges::fill(p_, 0);
    for (Index c = 0; c < belief_.size(); ++c) {
      for (Index i = 0; i < labels_.rows; ++i) {
        const double scale = labels_(i, 3 * c) = 1 / std::sqrt(belief_[c].variance[i] + noise);
        const double z = labels_(i, 3 * c + 1) =
            std::clamp(belief_[c].mean[i] * scale, -20.0, 20.0);
        p_[i] += belief_.weight(c) * (labels_(i, 3 * c + 2) = normal_cdf(z));
      }
    }
  }

  void score(Index band, Span gains) override {
    const Matrix both(band_height, std::ssize(menu_.target_weights));
    for (Index c = 0; c < belief_.size(); ++c) {
      add_coincidence(belief_.weight(c), stored_.strip(c, band), labels_from(band, c),
                      labels_from(menu_.first_target_band, c), both);
    }
    label_information(both, band_of(p_, band), menu_.at_targets(p_), menu_.target_weights, gains);
  }

 private:
  [[nodiscard]] Labels labels_from(Index band, Index c) const {
    const auto column = [&](Index k) { return labels_.col(3 * c + k).subspan(band * band_height); };
    return {column(0), column(1), column(2)};
  }

  const Menu& menu_;
  CrossCovariance stored_;
  Matrix labels_;  // the three columns of Labels, for each component
  Vector p_;       // under the mixture
};

}  // namespace

std::unique_ptr<Criterion> make_epig(Belief& belief, double /*threshold*/) {
  return std::make_unique<Epig>(belief);
}

double epig_doubles(const Sizes& s) {
  return s.components * (s.targets > 0 ? s.targets : s.candidates) * (s.candidates + s.readings);
}

}  // namespace kriga::impl
