// From a kernel formula to a Kernel and its hyperparameters.
#pragma once

#include "kernel/kernel.hpp"
#include "model/parameters.hpp"
#include "model/scales.hpp"

namespace kriga::impl {

// Parses, and refuses names that no data could make right.
Formula parse_kernel(std::string_view text);

// What a term of this kind can be told in its parentheses.
std::vector<std::string_view> kernel_parameters(std::string_view kernel_name);

struct BuiltKernel {
  Kernel kernel;
  ParameterTable parameters;
  FormulaText text;
  // False where scale_power cannot be trusted: the caller spread a product's scale over factors.
  bool one_scale = true;
};

BuiltKernel build_kernel(const Formula& formula, const Data& data,
                         std::span<const InputScale> scales, double signal_variance);

}  // namespace kriga::impl
