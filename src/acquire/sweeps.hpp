// The inner loops of selection, vectorised down a band of points. Views and spans have a band's
// height, unless they run along its columns.
#pragma once

#include "core/matrix.hpp"

namespace kriga::impl {

inline constexpr Index band_height = 32;

template <class Range>
auto band_of(Range&& values, Index band) {
  return std::span(std::forward<Range>(values)).subspan(band * band_height, band_height);
}

// mean += F z, and variance −= the squares of F's rows, down to 0.
void take_in(ConstView f, ConstSpan z, Span mean, Span variance);

// sums += weight · log(1 + scale · x)
void add_log1p(double weight, double scale, ConstSpan x, Span sums);

// One pass over A, or over its entries' squares, for both y += A x and, if `v` is not empty,
// v += Aᵀu.
void add_products(ConstView a, bool squared, ConstSpan x, Span y, ConstSpan u, Span v);

// Labels that are 1 where a normal variable is positive.
struct Labels {
  ConstSpan scale;  // 1/sd
  ConstSpan z;      // mean/sd
  ConstSpan p;      // Φ(z)
};

// both += weight · P(both labels are 1), for each row and column, given their covariance.
void add_coincidence(double weight, ConstView covariance, const Labels& rows, const Labels& columns,
                     View both);

// sums = Σⱼ weightⱼ · the mutual information of a row's label and column j's, given the
// probabilities that both are 1, and that each is.
void label_information(ConstView both, ConstSpan row_p, ConstSpan column_p, ConstSpan weights,
                       Span sums);

}  // namespace kriga::impl
