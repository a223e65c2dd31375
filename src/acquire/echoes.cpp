#include "acquire/echoes.hpp"

namespace kriga::impl {

// Each guess is the best candidate, less what it would share with the guesses before it.
void Echoes::make_columns(Index picked, Vector hopes) {
  const Index size = belief_.size();
  const Vector& weights = belief_.menu.target_weights;
  const Index picks_left = belief_.most_picks() - std::ssize(belief_.picks());
  const Index count = stored_.lower() ? std::clamp<Index>(picks_left, 1, 4) : 1;
  const Matrix rows(std::ssize(weights), count * size);
  std::vector<Index> guesses;
  for (Index i = picked; hopes[i] >= 0; i = std::ranges::max_element(hopes) - hopes.begin()) {
    const View own = rows.col_range(std::ssize(guesses) * size, size);
    for (Index c = 0; c < size; ++c) stored_.row(c, i, own.col(c));
    if (!columns_.contains(i)) guesses.push_back(i);
    if (std::ssize(guesses) == count) break;
    for (Index t = 0; t < std::ssize(hopes); ++t) {
      const double both = own(i, 0) * stored_.strip(0, t / band_height)(t % band_height, t);
      if (hopes[t] > 0 && both > 0) hopes[t] *= std::max(1 - own(t, 0) * own(t, 0) / both, 0.0);
    }
    hopes[i] = -1;
  }
  for (Index k = 0; k < rows.cols; ++k) {
    for (Index t = 0; t < rows.rows; ++t) rows(t, k) *= weights[t];
  }
  const Matrix all = stored_.times(rows, false);
  for (Index k = 0; const Index i : guesses)
    copy(all.col_range(k++ * size, size), columns_[i] = Matrix(all.rows, size));
}

ConstView Echoes::next(ConstSpan gains) {
  const Index j = stored_.picks() + std::ssize(products_);
  const Index picked = belief_.picks()[j];
  if (!columns_.contains(picked)) make_columns(picked, {gains.begin(), gains.end()});
  Matrix product = std::move(columns_.extract(picked).mapped());
  const double flops = 8 * static_cast<double>(std::ssize(products_) * product.rows * product.cols);
  belief_.share_out(product.cols, flops, [&](Index c, int /*worker*/) {
    for (Index k = stored_.picks(); const Matrix& earlier : products_) {
      const double share = belief_[c].factor(picked, k++);
      for (Index i = 0; i < product.rows; ++i) product(i, c) -= share * earlier(i, c);
    }
    scale(1 / belief_[c].pivot(j), product.col_range(c, 1));
  });
  return products_.emplace_back(std::move(product));
}

void Echoes::clear() {
  columns_.clear();
  products_.clear();
}

}  // namespace kriga::impl
