// Short names for Highway's vectors of doubles. Included once for each instruction set.
#if defined(KRIGA_NUMERICS_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KRIGA_NUMERICS_SIMD_INL_H
#undef KRIGA_NUMERICS_SIMD_INL_H
#else
#define KRIGA_NUMERICS_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include "core/matrix.hpp"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, simd_width>;
using V = hn::Vec<Tag>;

inline constexpr Index lanes = hn::MaxLanes(Tag());

HWY_INLINE V all(double value) { return hn::Set(Tag(), value); }
HWY_INLINE V load(const double* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(V value, double* to) { hn::StoreU(value, Tag(), to); }
HWY_INLINE double total(V value) { return hn::GetLane(hn::SumOfLanes(Tag(), value)); }

// Zeros in the lanes from `count` on, whatever the padding holds.
HWY_INLINE V load_first(Index count, const double* from) {
  return hn::IfThenElseZero(hn::FirstN(Tag(), std::min(count, lanes)), load(from));
}

}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
