// Each component's covariance C of the candidates with the targets, as a strip for each band.
#pragma once

#include "acquire/belief.hpp"

namespace kriga::impl {

class CrossCovariance {
 public:
  // Given the data alone; 2n flops an entry. If `lower`, the targets are the candidates, and the
  // strips stop at the diagonal.
  CrossCovariance(Belief& belief, bool lower);

  [[nodiscard]] View strip(Index c, Index band) const {
    return {storage_.get() + c * offset(bands_) + offset(band), band_height, width(band),
            band_height};
  }

  // The picks that C takes account of, and the step that brings it up to date: 2 flops for each
  // entry and pick. The belief must have caught up.
  [[nodiscard]] Index picks() const { return picks_; }
  void take_in_picks();

  [[nodiscard]] bool lower() const { return lower_; }
  void row(Index c, Index i, Span out) const;  // of candidate i

  // C x, or (C ∘ C) x, in one pass. The columns x go round the components in turn.
  [[nodiscard]] Matrix times(ConstView x, bool squared) const;

 private:
  [[nodiscard]] Index width(Index band) const {
    return band_height * (lower_ ? band + 1 : belief_.menu.target_bands());
  }
  [[nodiscard]] Index offset(Index band) const {
    return band_height * band * (lower_ ? width(band) / 2 : width(band));
  }
  // Calls visit(component, band, group, worker). The bands of one group are visited in turn.
  template <class Visit>
  void for_each_strip(double flops_an_entry, const Visit& visit) const;

  const Belief& belief_;
  bool lower_;
  Index bands_;
  Index groups_;
  Index picks_ = 0;
  Storage storage_;
};

}  // namespace kriga::impl
