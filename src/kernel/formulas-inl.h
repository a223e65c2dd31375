// The mathematics of the kernels: each profile and metric with its derivatives, on SIMD vectors.
// catalog.cpp includes this once for each instruction set.
#if defined(KRIGA_KERNEL_FORMULAS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KRIGA_KERNEL_FORMULAS_INL_H
#undef KRIGA_KERNEL_FORMULAS_INL_H
#else
#define KRIGA_KERNEL_FORMULAS_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include <numbers>

#include "kernel/catalog.hpp"
#include "numerics/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {

// exp(−t) for t ≥ 0, as 2ᵏ exp(r) with |r| ≤ ½ log 2. It is 0 beyond t = 700, and so needs none of
// the care for subnormals that makes Highway's Exp twice as slow.
HWY_INLINE V decay(V t) {
  // NOLINTNEXTLINE(modernize-use-std-numbers): these leading bits of log 2 multiply exactly
  constexpr double head = 0x1.62e42feep-1;
  constexpr double tail = 0x1.a39ef35793c76p-33;
  const V rounder = all(0x1.8p52);  // adding it leaves the nearest integer in the low bits
  const V shifted = hn::NegMulAdd(t, all(std::numbers::log2e), rounder);
  const V minus_k = rounder - shifted;
  const V r = hn::MulAdd(minus_k, all(tail), hn::MulSub(minus_k, all(head), t));
  const V r2 = r * r;
  const V r4 = r2 * r2;
  // Taylor's series to r¹³, in short chains. A pair is 1/n! + r/(n + 1)!.
  const auto pair = [&](double first, double second) {
    return hn::MulAdd(r, all(1 / second), all(1 / first));
  };
  const V low = hn::MulAdd(r2, pair(24, 120), pair(2, 6));
  const V middle = hn::MulAdd(r2, pair(40320, 362880), pair(720, 5040));
  const V high = hn::MulAdd(r2, pair(479001600, 6227020800), pair(3628800, 39916800));
  const V series = all(1) + hn::MulAdd(r2, hn::MulAdd(r4, hn::MulAdd(r4, high, middle), low), r);
  const hn::RebindToUnsigned<Tag> bits;
  const auto scaled = hn::BitCast(bits, series) + hn::ShiftLeft<52>(hn::BitCast(bits, shifted));
  return hn::IfThenElseZero(t < all(700), hn::BitCast(Tag(), scaled));
}

// A value and two derivatives. For a profile: φ, ∂φ/∂s and ∂φ/∂shape. For a metric: f, ∂f/∂b and
// ∂f/∂period. The compiler drops what a caller does not use.
struct Jet {
  V value;
  V slope;
  V by_parameter = all(0);
};

// Correlations level off at 10⁻³⁰. Smaller ones would breed subnormals in the factorisation.
HWY_INLINE Jet floored(const Jet& jet) {
  const auto alive = jet.value > all(1e-30);
  return {hn::IfThenElse(alive, jet.value, all(1e-30)), hn::IfThenElseZero(alive, jet.slope),
          hn::IfThenElseZero(alive, jet.by_parameter)};
}

// exp(−s/2)
HWY_INLINE Jet squared_exponential(V s, const ProfileArguments& /*unused*/) {
  const V value = decay(all(0.5) * s);
  return floored({value, all(-0.5) * value});
}

// exp(−r), r = √s. At the cusp the slope is taken as 0, as central differences give.
HWY_INLINE Jet matern12(V s, const ProfileArguments& /*unused*/) {
  const V r = hn::Sqrt(s);
  const V value = decay(r);
  return floored({value, hn::IfThenElseZero(r > all(0), all(-0.5) * value / r)});
}

// (1 + r) exp(−r), r = √(3s)
HWY_INLINE Jet matern32(V s, const ProfileArguments& /*unused*/) {
  const V r = hn::Sqrt(all(3) * s);
  const V e = decay(r);
  return floored({(all(1) + r) * e, all(-1.5) * e});
}

// (1 + r + r²/3) exp(−r), r = √(5s)
HWY_INLINE Jet matern52(V s, const ProfileArguments& /*unused*/) {
  const V r = hn::Sqrt(all(5) * s);
  const V e = decay(r);
  return floored({(all(1) + r + all(5.0 / 3) * s) * e, all(-5.0 / 6) * (all(1) + r) * e});
}

// (1 + u)^−α, u = s/(2α)
HWY_INLINE Jet rational_quadratic(V s, const ProfileArguments& arguments) {
  const V u = hn::Min(s * all(0.5 / arguments.shape), all(1e300));
  const V log_base = hn::Log1p(Tag(), u);
  const V value = decay(all(arguments.shape) * log_base);
  const V over_base = all(1) / (all(1) + u);
  return floored({value, all(-0.5) * value * over_base, value * (u * over_base - log_base)});
}

// s
HWY_INLINE Jet identity(V s, const ProfileArguments& /*unused*/) { return {s, all(1)}; }

// (c + s)^degree
HWY_INLINE Jet power(V s, const ProfileArguments& arguments) {
  const V base = all(arguments.shape) + s;
  V lower = all(1);
  for (int k = 1; k < arguments.degree; ++k) lower = lower * base;
  const V slope = all(arguments.degree) * lower;
  return {lower * base, slope, slope};
}

// (a − b)². The difference comes first, which keeps the digits of timestamps.
HWY_INLINE Jet squared_difference(V a, V b, double /*period*/) {
  const V difference = b - a;
  return {difference * difference, difference + difference};
}

// 4 sin²(π(a − b)/period): the squared chord, with the inputs wrapped around a unit circle.
HWY_INLINE Jet squared_chord(V a, V b, double period) {
  const V turns = (b - a) / all(period);
  const V angle = all(std::numbers::pi) * (turns - hn::Round(turns));
  const V sine = hn::Sin(Tag(), angle);
  const V slope = all(4 * std::numbers::pi / period) * hn::Sin(Tag(), angle + angle);
  return {all(4) * sine * sine, slope, hn::Neg(slope * turns)};
}

// 2 [a ≠ b]: the squared distance between one-hot codes.
HWY_INLINE Jet one_hot_distance(V a, V b, double /*period*/) {
  return {hn::IfThenZeroElse(a == b, all(2)), all(0)};
}

// a b
HWY_INLINE Jet times(V a, V b, double /*period*/) { return {a * b, a}; }

}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
