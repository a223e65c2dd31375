// Sweeps the formulas over blocks, and lists the kernels. Highway compiles this file once for each
// instruction set and picks one at run time.
#include "kernel/catalog.hpp"

#include <array>

#include "numerics/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/catalog.cpp"
#include <hwy/foreach_target.h>

#include "kernel/formulas-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kriga::impl::HWY_NAMESPACE {
namespace {

using MetricFormula = Jet (*)(V a, V b, double period);
using ProfileFormula = Jet (*)(V s, const ProfileArguments&);

template <MetricFormula Formula, Metric::Kind Kind>
struct MetricSweep {
  template <Index Count>
  static void add_several(const Axis* given, bool first, View s) {
    std::array<Axis, Count> axes;  // a copy, which the stores below cannot alias
    std::copy_n(given, Count, axes.begin());
    for (Index i = 0; i < s.rows; i += lanes) {
      std::array<V, Count> a;
      for (Index k = 0; k < Count; ++k) a[k] = load(axes[k].a + i);
      for (Index j = 0; j < s.cols; ++j) {
        V sum = first ? all(0) : load(&s(i, j));
        for (Index k = 0; k < Count; ++k) {
          const Jet f = Formula(a[k], all(axes[k].b[j]), axes[k].period);
          sum = hn::MulAdd(all(axes[k].weight), f.value, sum);
        }
        store(sum, &s(i, j));
      }
    }
  }

  static void add(std::span<const Axis> axes, bool first, View s) {
    using Sweep = void (*)(const Axis*, bool, View);
    constexpr std::array<Sweep, axes_at_once + 1> by_count{
        &add_several<0>, &add_several<1>, &add_several<2>, &add_several<3>, &add_several<4>};
    by_count[axes.size()](axes.data(), first, s);
  }

  static void theta_gradient(const Axis& axis, ConstView g, double& by_weight, double& by_period) {
    V weight_sum = all(0);
    V period_sum = all(0);
    for (Index j = 0; j < g.cols; ++j) {
      const V b = all(axis.b[j]);
      V column_sum = all(0);  // a short chain of additions, which overlaps the next column's
      for (Index i = 0; i < g.rows; i += lanes) {
        const Jet f = Formula(load(axis.a + i), b, axis.period);
        column_sum = hn::MulAdd(load(&g(i, j)), f.value, column_sum);
        if (Kind == Metric::Kind::periodic) {
          period_sum = hn::MulAdd(load(&g(i, j)), f.by_parameter, period_sum);
        }
      }
      weight_sum = weight_sum + column_sum;
    }
    by_weight += total(weight_sum);
    by_period += axis.weight * total(period_sum);
  }

  static void b_gradient(const Axis& axis, ConstView g, double* by_b) {
    for (Index j = 0; j < g.cols; ++j) {
      const V b = all(axis.b[j]);
      V sum = all(0);
      for (Index i = 0; i < g.rows; i += lanes) {
        sum = hn::MulAdd(load(&g(i, j)), Formula(load(axis.a + i), b, axis.period).slope, sum);
      }
      by_b[j] += axis.weight * total(sum);
    }
  }

  static constexpr Metric metric{Kind, add, theta_gradient, b_gradient};
};

template <ProfileFormula Formula>
struct ProfileSweep {
  static HWY_INLINE Jet at(const double* s, const ProfileArguments& arguments) {
    return Formula(hn::Min(load(s), all(1e300)), arguments);  // s may have overflowed
  }

  static void apply(const ProfileArguments& given, View s) {
    const ProfileArguments arguments = given;
    for (Index j = 0; j < s.cols; ++j) {
      for (Index i = 0; i < s.rows; i += lanes) {
        store(all(arguments.variance) * at(&s(i, j), arguments).value, &s(i, j));
      }
    }
  }

  static void pull_back(const ProfileArguments& given, ConstView g, View s, double& by_variance,
                        double& by_shape) {
    const ProfileArguments arguments = given;
    V variance_sum = all(0);
    V shape_sum = all(0);
    for (Index i = 0; i < s.rows; i += lanes) {
      for (Index j = 0; j < s.cols; ++j) {
        const Jet phi = at(&s(i, j), arguments);
        const V adjoint = load_first(s.rows - i, &g(i, j));
        variance_sum = hn::MulAdd(adjoint, phi.value, variance_sum);
        shape_sum = hn::MulAdd(adjoint, phi.by_parameter, shape_sum);
        store(all(arguments.variance) * adjoint * phi.slope, &s(i, j));
      }
    }
    by_variance += total(variance_sum);
    by_shape += arguments.variance * total(shape_sum);
  }

  static constexpr Profile profile{apply, pull_back};
};

std::span<const KernelType> catalog() {
  using enum Metric::Kind;
  constexpr Metric line = MetricSweep<squared_difference, distance>::metric;
  constexpr Metric circle = MetricSweep<squared_chord, periodic>::metric;
  constexpr Metric labels = MetricSweep<one_hot_distance, mismatch>::metric;
  constexpr Metric inner = MetricSweep<times, product>::metric;
  constexpr Profile gaussian = ProfileSweep<squared_exponential>::profile;
  static constexpr std::array types{
      KernelType{"se", line, gaussian},
      KernelType{"matern12", line, ProfileSweep<matern12>::profile},
      KernelType{"matern32", line, ProfileSweep<matern32>::profile},
      KernelType{"matern52", line, ProfileSweep<matern52>::profile},
      KernelType{"rq", line, ProfileSweep<rational_quadratic>::profile, "alpha"},
      KernelType{"periodic", circle, gaussian},
      KernelType{"categorical", labels, gaussian},
      KernelType{"linear", inner, ProfileSweep<identity>::profile},
      KernelType{"polynomial", inner, ProfileSweep<power>::profile, "offset", true},
      KernelType{.name = "constant", .metric = line, .profile = gaussian, .has_inputs = false},
  };
  return types;
}

void combine(bool multiplying, ConstView a, ConstView b, View result) {
  for (Index j = 0; j < result.cols; ++j) {
    for (Index i = 0; i < result.rows; i += lanes) {
      const V left = load(&a(i, j));
      const V right = load(&b(i, j));
      store(multiplying ? left * right : left + right, &result(i, j));
    }
  }
}

}  // namespace
}  // namespace kriga::impl::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kriga::impl {

HWY_EXPORT(catalog);
HWY_EXPORT(combine);

std::span<const KernelType> kernel_types() { return HWY_DYNAMIC_DISPATCH(catalog)(); }

void add(ConstView a, ConstView b, View result) {
  HWY_DYNAMIC_DISPATCH(combine)(false, a, b, result);
}

void multiply(ConstView a, ConstView b, View result) {
  HWY_DYNAMIC_DISPATCH(combine)(true, a, b, result);
}

}  // namespace kriga::impl
#endif
