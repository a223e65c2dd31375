// The products C W f, where C is the stored covariance of candidates and targets, W holds the
// targets' weights, and f is a pick's column of the belief's factor.
//
// f is a combination of the pick's row of C and the earlier picks' f, so the product is the same
// combination of a column of C W Cᵀ and the earlier products. That column takes a pass over C,
// which is bound by memory. So a pass over a square C also makes those of the likeliest next picks.
#pragma once

#include <map>

#include "acquire/cross_covariance.hpp"

namespace kriga::impl {

class Echoes {
 public:
  Echoes(const Belief& belief, const CrossCovariance& stored) : belief_(belief), stored_(stored) {}

  // For the first pick that neither C nor this has taken in, with a column for each component.
  // `gains` are those by which it was picked.
  [[nodiscard]] ConstView next(ConstSpan gains);
  void clear();  // when C has changed

 private:
  void make_columns(Index picked, Vector hopes);

  const Belief& belief_;
  const CrossCovariance& stored_;
  std::map<Index, Matrix> columns_;  // by candidate
  std::vector<Matrix> products_;     // by pick
};

}  // namespace kriga::impl
