// The kinds of kernel. Every one has the form
//
//   k(a, b) = v φ(s),   s = Σ w f(a, b) over its input columns,
//
// with a variance v, a profile φ, a weight w for each column and a metric f. The functions here
// work on a block of pairs (aᵢ, bⱼ) with the widest SIMD that the processor has; they read and
// write whole vectors, and so touch the padding below a block's last row.
#pragma once

#include <span>
#include <string_view>

#include "core/matrix.hpp"

namespace kriga::impl {

// One input column of a block.
struct Axis {
  const double* a;  // by row
  const double* b;  // by column
  double weight;
  double period;
};

inline constexpr Index axes_at_once = 4;

// The gradients take g = ∂objective/∂s, whose padding is zero, and add to their outputs.
struct Metric {
  enum class Kind { distance, periodic, mismatch, product } kind;
  // s += Σ w f over up to axes_at_once axes; the first call assigns.
  void (*add)(std::span<const Axis> axes, bool first, View s);
  void (*theta_gradient)(const Axis& axis, ConstView g, double& by_weight, double& by_period);
  void (*b_gradient)(const Axis& axis, ConstView g, double* by_b);
};

struct ProfileArguments {
  double variance;
  double shape;  // the profile's own hyperparameter, if it has one
  int degree;
};

struct Profile {
  void (*apply)(const ProfileArguments& arguments, View s);  // s ← v φ(s)
  // Given g = ∂objective/∂k, s ← ∂objective/∂s.
  void (*pull_back)(const ProfileArguments& arguments, ConstView g, View s, double& by_variance,
                    double& by_shape);
};

struct KernelType {
  std::string_view name;
  Metric metric;
  Profile profile;
  std::string_view shape = {};  // the name of the profile's hyperparameter
  bool has_degree = false;
  bool has_inputs = true;
};

std::span<const KernelType> kernel_types();

// Entry by entry; `result` may be either argument.
void add(ConstView a, ConstView b, View result);
void multiply(ConstView a, ConstView b, View result);

}  // namespace kriga::impl
