#include "numerics/strips.hpp"

#include <hwy/targets.h>

#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

// Without AVX-512, OpenBLAS packs the operands of even a small product.
const bool packs = (hwy::SupportedTargets() & HWY_AVX3) == 0;

// Low strips waste less on the diagonal; high ones read memory, and pack it, less often.
Index strip_height(Index n) {
  if (n <= (packs ? 700 : 2200)) return 32;
  return n <= (packs ? 2200 : 5000) ? 64 : 96;
}

}  // namespace

Strips::Strips(Index n, Shape shape) : Strips(n, shape, Strips()) {}

Strips::Strips(Index n, Shape shape, Strips spare)
    : n_(n), height_(strip_height(n)), shape_(shape) {
  Index total = 0;
  for (Index i = 0; first(i) < n; ++i) {
    const Index width =
        (shape == Shape::lower ? first(i + 1) : n) - (shape == Shape::upper ? first(i) : 0);
    strips_.push_back({nullptr, height(i), width, padded(height(i))});
    total += padded(height(i)) * width;
  }
  if (spare.storage_ && spare.capacity_ >= total && spare.capacity_ <= 2 * total) {
    capacity_ = spare.capacity_;
    storage_ = std::move(spare.storage_);
  } else {
    capacity_ = spare.capacity_ > 0 ? total + total / 8 : total;  // room for a model that grows
    spare.storage_.reset();
    storage_ = allocate(capacity_);
  }
  for (double* next = storage_.get(); View & strip : strips_) {
    strip.data = next;
    next += strip.stride * strip.cols;
  }
}

double Strips::entries(Index n, Shape shape) {
  const Index width = shape == Shape::full ? 2 * n : n + std::min(n, strip_height(n));
  return static_cast<double>(padded(n) + simd_width) * static_cast<double>(width) / 2;
}

void Strips::add_gram_tile(double scale, Index i, Index j, View sum) const {
  const Index from = shape_ == Shape::upper ? std::max(i, j) : 0;
  add_product(scale, tiles(i, from, count()), transposed(tiles(j, from, count())), sum);
}

}  // namespace kriga::impl
