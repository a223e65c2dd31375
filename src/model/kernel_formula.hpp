// What the terms of a kernel formula say, before they meet data.
#pragma once

#include "kernel/catalog.hpp"
#include "model/formula.hpp"

namespace kriga::impl {

// Parses, and refuses names that no data could make right.
Formula parse_kernel(std::string_view text);

// What a term of this kind can be told in its parentheses.
std::vector<std::string_view> kernel_parameters(std::string_view kernel_name);

const KernelType& type_of(std::string_view name);
bool is_inner_product(const Term& term);
bool writes_variance(const Term& term);
bool is_isotropic(const Term& term);
int degree_of(const Term& term);  // 1 for a kind that has none

}  // namespace kriga::impl
