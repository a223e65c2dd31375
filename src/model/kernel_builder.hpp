// From a kernel formula to a Kernel and its hyperparameters.
#pragma once

#include "kernel/kernel.hpp"
#include "model/kernel_formula.hpp"
#include "model/mean.hpp"
#include "model/parameters.hpp"

namespace kriga::impl {

struct BuiltKernel {
  Kernel kernel;
  ParameterTable parameters;
  FormulaText text;
  // False where scale_power cannot be trusted: the caller spread a product's scale over factors.
  bool one_scale = true;
  double detail_variance = 1;  // of y about the mean and the kernel's own trends
};

BuiltKernel build_kernel(const Formula& formula, const Data& data,
                         std::span<const InputScale> scales, const Mean& mean, bool searched);

}  // namespace kriga::impl
