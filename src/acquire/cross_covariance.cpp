#include "acquire/cross_covariance.hpp"

namespace kriga::impl {

template <class Visit>
void CrossCovariance::for_each_strip(double flops_an_entry, const Visit& visit) const {
  const double flops = flops_an_entry * static_cast<double>(belief_.size() * offset(bands_));
  belief_.share_out(belief_.size() * groups_, flops, [&](Index task, int worker) {
    const Index group = task % groups_;
    for (Index band = group; band < bands_; band += groups_)
      visit(task / groups_, band, group, worker);
  });
}

CrossCovariance::CrossCovariance(Belief& belief, bool lower)
    : belief_(belief),
      lower_(lower),
      bands_(belief.menu.candidate_bands()),
      groups_(std::clamp<Index>(bands_ / 4, 1, ceil_div(16, belief.size()))),
      storage_(allocate(belief.size() * offset(bands_))) {
  const Menu& menu = belief.menu;
  const Posterior& posterior = belief.posterior;
  const auto n = static_cast<double>(posterior.data->size());
  const Index targets = std::ssize(menu.target_weights);
  std::vector<Anchors> anchors;
  anchors.reserve(belief.size());
  for (Index c = 0; c < belief.size(); ++c) anchors.emplace_back(posterior, targets);
  belief.share_out(menu.target_bands(), 2 * n * n * static_cast<double>(belief.size() * targets),
                   [&](Index band, int worker) {
                     for (Index c = 0; c < belief.size(); ++c) {
                       belief.predictor(worker).anchor(posterior.components[c],
                                                       menu.band(menu.first_target_band + band),
                                                       band * band_height, anchors[c]);
                     }
                   });
  for_each_strip(2 * n + posterior.model->kernel().flops(),
                 [&](Index c, Index band, Index /*group*/, int worker) {
                   belief.predictor(worker).covariances(posterior.components[c], menu.band(band),
                                                        anchors[c], 0, strip(c, band));
                 });
}

void CrossCovariance::take_in_picks() {
  const Index now = std::ssize(belief_.picks());
  if (now == picks_) return;
  for_each_strip(static_cast<double>(2 * (now - picks_) + 8), [&](Index c, Index band,
                                                                  Index /*group*/, int /*worker*/) {
    for (Index j = 0; j * band_height < width(band); ++j) {
      belief_[c].subtract_gram(band, belief_.menu.first_target_band + j, picks_,
                               strip(c, band).col_range(j * band_height, band_height));
    }
  });
  picks_ = now;
}

void CrossCovariance::row(Index c, Index i, Span out) const {
  const ConstView own = strip(c, i / band_height);
  copy(own.row_range(i % band_height, 1), as_row(out));
  for (Index band = i / band_height + 1; lower_ && band < bands_; ++band)
    std::ranges::copy(strip(c, band).col(i), band_of(out, band).begin());
}

// A strip below the diagonal also stands for its mirror image, whose products each group sums
// apart. Each piece of a strip serves all its component's columns while it is in the cache, and
// meanwhile the next is fetched.
Matrix CrossCovariance::times(ConstView x, bool squared) const {
  constexpr Index piece = 64;
  Matrix y(bands_ * band_height, x.cols);
  const Matrix mirrored(lower_ ? y.rows : 0, x.cols * groups_);
  for_each_strip(8, [&](Index c, Index band, Index group, int /*worker*/) {
    for (Index first = 0; first < width(band); first += piece) {
      const View part = strip(c, band).col_range(first, std::min(piece, width(band) - first));
      const View next = strip(c, band).col_range(first + part.cols,
                                                 std::min(piece, width(band) - first - part.cols));
      const Index across = lower_ ? std::clamp<Index>(band * band_height - first, 0, piece) : 0;
      for (Index k = c; k < x.cols; k += belief_.size()) {
        prefetch(next.col_range((k - c) * next.cols / x.cols, next.cols * belief_.size() / x.cols));
        add_products(part, squared, x.col(k).subspan(first), band_of(y.col(k), band),
                     lower_ ? band_of(x.col(k), band) : ConstSpan(),
                     mirrored.col(k * groups_ + group).subspan(lower_ ? first : 0, across));
      }
    }
  });
  for (Index j = 0; j < mirrored.cols; ++j) {
    const Span sums = y.col(j / groups_);
    for (Index i = 0; i < mirrored.rows; ++i) sums[i] += mirrored(i, j);
  }
  return y;
}

}  // namespace kriga::impl
