#include "posterior/precision.hpp"

#include <limits>

#include "core/parallel.hpp"
#include "numerics/blas.hpp"
#include "numerics/squares.hpp"

namespace kriga::impl {

namespace {

// C = L⁻ᵀQ.
void write_trend_term(const Component& component, View c) {
  const Matrix rows(c.cols, c.rows);
  transpose(component.trend.basis(), rows);
  component.factor.backward(rows);
  transpose(rows, c);
}

}  // namespace

void Precision::compute(const Component& component, int threads) {
  component.factor.invert(u_, threads);
  write_trend_term(component, c_);
}

Vector precision_diagonal(const Component& component, int threads) {
  const Matrix c(component.factor.size(), component.trend.basis().cols);
  write_trend_term(component, c);
  return less_trend(component.factor.inverse_diagonal(threads), c);
}

Vector Precision::diagonal() const {
  Vector whole(u_.size());
  for (Index i = 0; i < u_.count(); ++i) {
    add_row_squares(1, u_.strip(i), Span(whole).subspan(u_.first(i)));
  }
  return less_trend(std::move(whole), c_);
}

Vector Precision::times(ConstSpan v) const {
  Vector half(v.size());
  Vector thin(c_.cols);
  Vector product(v.size());
  const auto from = [&](Index i) { return as_column(Span(half).subspan(u_.first(i))); };
  for (Index i = 0; i < u_.count(); ++i)
    add_product(1, transposed(u_.strip(i)), u_.rows_of(as_column(v), i), from(i));
  for (Index i = 0; i < u_.count(); ++i)
    add_product(1, u_.strip(i), from(i), u_.rows_of(as_column(product), i));
  add_product(1, transposed(c()), as_column(v), as_column(thin));
  add_product(-1, c(), as_column(thin), as_column(product));
  return product;
}

Vector less_trend(Vector whole, ConstView c) {
  Vector spent(whole.size());  // on the mean's coefficients
  add_row_squares(1, c, spent);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    whole[i] = std::max(whole[i] - spent[i], whole[i] * std::numeric_limits<double>::epsilon());
  }
  return whole;
}

void Precision::expand(Strips& full, int threads) const {
  parallel_for(u_.count(), threads, [&](Index i, int /*worker*/) {
    for (Index j = 0; j <= i; ++j) {
      const View tile = full.tile(i, j);
      fill(tile, 0);
      u_.add_gram_tile(1, i, j, tile);
      add_product(-1, u_.rows_of(c(), i), transposed(u_.rows_of(c(), j)), tile);
      if (j < i) transpose(tile, full.tile(j, i));
    }
  });
}

}  // namespace kriga::impl
