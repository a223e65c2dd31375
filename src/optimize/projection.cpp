// Newton's method on the dual. Each slab becomes an equation, aᵀx − t/ε = 0, with a slack t that is
// bounded and nearly free to move. The point is then clamp(y), where y moves along the rows. A step
// is searched exactly, so slabs that are all but parallel take no longer than others.
#include "optimize/projection.hpp"

#include <cmath>

#include "numerics/substitution.hpp"

namespace kriga::impl {
namespace {

class Projection {
 public:
  Projection(const Box& box, ConstSpan x)
      : rows_(std::ssize(box.slabs), std::ssize(x) + std::ssize(box.slabs)),
        low_(box.low),
        high_(box.high),
        y_(x.begin(), x.end()) {
    constexpr double epsilon = 1e-3;
    for (Index r = 0; const Slab& slab : box.slabs) {
      copy(as_row(slab.a), rows_.block(r, 0, 1, std::ssize(x)));
      rows_(r, std::ssize(x) + r) = -1 / epsilon;
      low_.push_back(epsilon * slab.low);
      high_.push_back(epsilon * slab.high);
      y_.push_back(std::clamp(epsilon * dot(slab.a, x), low_.back(), high_.back()));
      ++r;
    }
  }

  [[nodiscard]] double at(Index j) const { return std::clamp(y_[j], low_[j], high_[j]); }

  // False if it shows that the equations cannot be met.
  bool step() {
    const Vector a = direction();
    Vector kinks{0};
    for (Index j = 0; j < rows_.cols; ++j) {
      for (const double bound : {low_[j], high_[j]}) {
        if (const double t = (y_[j] - bound) / a[j]; t > 0 && t < infinity) kinks.push_back(t);
      }
    }
    std::ranges::sort(kinks);
    kinks.push_back(2 * kinks.back() + 1);
    const auto beyond =
        std::ranges::partition_point(kinks, [&](double t) { return height(a, t) > 0; });
    if (beyond == kinks.begin()) return false;
    const auto to = std::min(beyond, kinks.end() - 1);
    const double before = height(a, to[-1]);
    const double fall = before - height(a, *to);
    const double t = fall > 0 ? std::lerp(to[-1], *to, before / fall) : to[-1];
    for (Index j = 0; j < rows_.cols; ++j) y_[j] -= t * a[j];
    return fall > 0;
  }

 private:
  // Aᵀ(A D Aᵀ)⁻¹ A clamp(y), where D picks the entries that are free. A ridge copes with rows that
  // repeat, or that have no free entry.
  [[nodiscard]] Vector direction() {
    const Matrix free(rows_.rows, rows_.cols);
    Vector clamped(rows_.cols);
    for (Index j = 0; j < rows_.cols; ++j) {
      clamped[j] = at(j);
      if (y_[j] == at(j) && low_[j] < high_[j]) copy(rows_.col_range(j, 1), free.col_range(j, 1));
    }
    const Matrix gram(rows_.rows, rows_.rows);
    add_product(1, free, transposed(free), gram);
    for (Index r = 0; r < gram.rows; ++r) gram(r, r) += 1e-13 * gram(r, r) + 1e-20;
    Vector misses(rows_.rows);
    Vector a(rows_.cols);
    add_product(1, rows_, as_column(clamped), as_column(misses));
    start_ = 0;
    if (!cholesky(gram)) return a;
    divide(as_row(misses), transposed(gram));
    start_ = dot(misses, misses);
    divide(as_row(misses), gram);
    add_product(1, transposed(rows_), as_column(misses), as_column(a));
    return a;
  }

  // aᵀ clamp(y − t a). It falls as t grows, and is linear until an entry meets a bound.
  [[nodiscard]] double height(ConstSpan a, double t) const {
    double sum = start_;
    for (Index j = 0; j < rows_.cols; ++j)
      sum += a[j] * std::clamp(y_[j] - at(j) - t * a[j], low_[j] - at(j), high_[j] - at(j));
    return sum;
  }

  Matrix rows_;
  Vector low_;
  Vector high_;
  Vector y_;
  double start_ = 0;  // the height at t = 0, which a plain sum would lose in rounding
};

}  // namespace

double violation(std::span<const Slab> slabs, ConstSpan x) {
  double sum = 0;
  for (const Slab& slab : slabs) {
    const double value = dot(slab.a, x);
    sum += std::abs(value - std::clamp(value, slab.low, slab.high));
  }
  return sum;
}

// Starting afresh from the point reached sheds the rounding of a y that has gone far.
bool project(const Box& box, Span x, double tolerance) {
  for (int start = 0; start < 3; ++start) {
    Projection projection(box, x);
    bool going = true;
    for (std::size_t step = 0;; ++step) {
      for (Index j = 0; j < std::ssize(x); ++j) x[j] = projection.at(j);
      if (violation(box.slabs, x) <= tolerance) return true;
      if (!going || step > 20 + 4 * box.slabs.size()) break;
      going = projection.step();
    }
    if (violation(box.slabs, x) > 1e-6) break;
  }
  return false;
}

}  // namespace kriga::impl
