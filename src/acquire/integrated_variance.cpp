// The fall in the targets' mean variance, N(x)/(σ²(x) + noise), where N(x) = Σₜ wₜ C(x, t)².
//
// A pick takes f fᵀ from C, so N falls by f ∘ (2 C′u + f fᵀu), where u = w ∘ f and C′ is the new C.
// That writes none of the stored C. C is rewritten, and N summed afresh, only when the subtractions
// have left too few digits.
#include "acquire/criterion.hpp"
#include "acquire/echoes.hpp"
#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

class IntegratedVariance : public Criterion {
 public:
  explicit IntegratedVariance(Belief& belief)
      : Criterion(belief),
        menu_(belief.menu),
        stored_(belief, menu_.first_target_band == 0),
        echoes_(belief, stored_),
        gains_(menu_.candidate_bands() * band_height) {}

  void prepare() override {
    belief_.catch_up_all();
    const Index picks = std::ssize(belief_.picks());
    const bool one_more = !sums_.empty() && picks == picks_ + 1;
    if (one_more) take_in(picks_);
    if (!one_more || worn()) sum_afresh();
    picks_ = picks;
  }

  void score(Index band, Span gains) override {
    std::ranges::fill(gains, 0);
    for (Index c = 0; c < belief_.size(); ++c) {
      for (Index i = 0; i < band_height; ++i)
        gains[i] += belief_.weight(c) * share(sums_, band * band_height + i, c);
    }
    std::ranges::copy(gains, band_of(gains_, band).begin());
  }

 private:
  [[nodiscard]] double share(ConstView sums, Index i, Index c) const {
    return std::max(sums(i, c), 0.0) / (belief_[c].variance[i] + belief_.noise(c));
  }

  void sum_afresh() {
    stored_.take_in_picks();
    echoes_.clear();
    const Vector& w = menu_.target_weights;
    sums_ = stored_.times({w.data(), std::ssize(w), belief_.size(), 0}, true);
    fresh_sums_ = Matrix(sums_.rows, sums_.cols);
    copy(sums_, fresh_sums_);
  }

  // Whether the rounding of some N, which the echoes can magnify a thousandfold, could show in the
  // seventh digit of the best gain.
  [[nodiscard]] bool worn() const {
    for (Index c = 0; c < belief_.size(); ++c) {
      double best = 0;
      double rounded = 0;
      for (Index i = 0; i < menu_.candidates; ++i) {
        best = std::max(best, share(sums_, i, c));
        rounded = std::max(rounded, share(fresh_sums_, i, c));
      }
      if (rounded > 1e5 * best) return true;
    }
    return false;
  }

  void take_in(Index j) {
    const Matrix u(std::ssize(menu_.target_weights), belief_.size());
    for (Index c = 0; c < u.cols; ++c) {
      for (Index t = 0; t < u.rows; ++t)
        u(t, c) = menu_.target_weights[t] *
                  belief_[c].factor(menu_.first_target_band * band_height + t, j);
    }
    const Matrix product(sums_.rows, sums_.cols);
    copy(echoes_.next(Span(gains_).first(menu_.candidates)), product);
    const double flops = 8 * static_cast<double>((j - stored_.picks()) * menu_.x.rows * u.cols);
    belief_.share_out(u.cols, flops,
                      [&](Index c, int /*worker*/) { lower_sums(c, j, u.col(c), product.col(c)); });
  }

  // `product` is the stored C times u, which lacks the term F Fᵀu of the picks since.
  void lower_sums(Index c, Index j, ConstSpan u, Span product) {
    const LazyNormal& f = belief_[c];
    Vector fu(j + 1);
    const auto part = [&](Index first, Index count) {
      return as_column(Span(fu).subspan(first, count));
    };
    for (Index band = 0; band < menu_.target_bands(); ++band) {
      f.for_each_block(menu_.first_target_band + band, stored_.picks(), j + 1,
                       [&](ConstView block, Index first) {
                         add_product(1, transposed(block), as_column(band_of(u, band)),
                                     part(first, block.cols));
                       });
    }
    for (Index band = 0; band < menu_.candidate_bands(); ++band) {
      f.for_each_block(band, stored_.picks(), j + 1, [&](ConstView block, Index first) {
        add_product(-1, block, part(first, block.cols), as_column(band_of(product, band)));
      });
    }
    for (Index i = 0; i < sums_.rows; ++i)
      sums_(i, c) -= f.factor(i, j) * (2 * product[i] + f.factor(i, j) * fu[j]);
    sums_(belief_.picks()[j], c) = fresh_sums_(belief_.picks()[j], c) = 0;
  }

  const Menu& menu_;
  CrossCovariance stored_;
  Echoes echoes_;
  Vector gains_;  // as last scored
  Index picks_ = 0;
  Matrix sums_;  // N, with a column for each component
  Matrix fresh_sums_;
};

}  // namespace

std::unique_ptr<Criterion> make_integrated_variance(Belief& belief, double /*threshold*/) {
  return std::make_unique<IntegratedVariance>(belief);
}

double integrated_variance_doubles(const Sizes& s) {
  const double targets = s.targets > 0 ? s.targets : s.candidates;
  const double echoes = (s.targets > 0 ? 1 : 4) * s.picks * s.candidates;
  return s.components * (targets * (s.candidates / (s.targets > 0 ? 1 : 2) + s.readings) + echoes);
}

}  // namespace kriga::impl
