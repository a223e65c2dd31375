// A long normal vector, of which one entry after another is read with noise. Each reading adds a
// column to a partial Cholesky factor F, and the covariance becomes C − F Fᵀ.
//
// The entries come in bands, and a band takes in its pending readings only when it is asked for.
// Several readings then make one matrix product, and the band's part of F is read once for all.
#pragma once

#include <functional>

#include "acquire/sweeps.hpp"

namespace kriga::impl {

// F grows by panels of this many columns.
inline constexpr Index panel_width = 64;

class LazyNormal {
 public:
  // Writes C between a band and the readings from `first` on, all of which lie in one panel.
  using Covariance = std::function<void(Index first, View out)>;

  LazyNormal(Index bands, Index most_readings);

  // The owner sets them at first. Thereafter, each band's are as of its last catching up.
  Vector mean;
  Vector variance;

  [[nodiscard]] Index readings() const { return std::ssize(surprises_); }
  [[nodiscard]] Index pending(Index band) const { return readings() - seen_[band]; }

  // Bands may catch up side by side. O(k) for each entry and pending reading, of k in all.
  void catch_up(Index band, const Covariance& covariance);

  // All that follows needs its bands to have caught up.

  // The reading lies `surprise` of its standard deviations above its mean.
  void read(Index i, double noise, double surprise);

  [[nodiscard]] double factor(Index i, Index j) const {
    return block(i / band_height, j / panel_width)(i % band_height, j % panel_width);
  }

  // The standard deviation of reading j, given those before it.
  [[nodiscard]] double pivot(Index j) const {
    return panels_[j / panel_width].pivots(j % panel_width, j);
  }

  // Calls visit(F's block, its first column) over a band's columns in [from, to).
  template <class Visit>
  void for_each_block(Index band, Index from, Index to, const Visit& visit) const {
    while (from < to) {
      const Index offset = from % panel_width;
      const Index width = std::min(panel_width - offset, to - from);
      visit(block(band, from / panel_width).col_range(offset, width), from);
      from += width;
    }
  }

  // tile −= F Fᵀ between two bands, over the columns from `from` on.
  void subtract_gram(Index a, Index b, Index from, View tile) const;

 private:
  struct Panel {
    Storage bands;  // each is contiguous
    Matrix pivots;  // its readings' rows of the Cholesky factor of all the readings
  };

  [[nodiscard]] View block(Index band, Index p) const {
    const Index width = panels_[p].pivots.rows;
    return {panels_[p].bands.get() + band * band_height * width, band_height, width, band_height};
  }

  Index most_readings_;
  std::vector<Panel> panels_;
  std::vector<Index> seen_;
  Vector surprises_;
};

}  // namespace kriga::impl
