#include "model/kernel_formula.hpp"

#include <cmath>

namespace kriga::impl {

using enum Metric::Kind;

const KernelType& type_of(std::string_view name) {
  return *std::ranges::find(kernel_types(), name, &KernelType::name);
}

bool is_inner_product(const Term& term) { return type_of(term.name).metric.kind == product; }
bool writes_variance(const Term& term) { return term.find("variance") != nullptr; }

bool is_isotropic(const Term& term) {
  const Setting* flag = term.find("isotropic");
  if (flag == nullptr) return false;
  flag->place.require(flag->bare() && !flag->column, "isotropic is a flag, and takes no value");
  return true;
}

int degree_of(const Term& term) {
  constexpr int highest_degree = 20;
  if (!type_of(term.name).has_degree) return 1;
  const Setting* setting = term.scalar("degree");
  if (setting == nullptr) return 2;
  const double degree = setting->fixed ? setting->value(0) : 0;
  setting->place.require(degree >= 1 && degree <= highest_degree && degree == std::trunc(degree),
                         "degree is fixed, with =, at a whole number from 1 to ", highest_degree);
  return static_cast<int>(degree);
}

std::vector<std::string_view> kernel_parameters(std::string_view kernel_name) {
  const KernelType& type = type_of(kernel_name);
  const Metric::Kind metric = type.metric.kind;
  std::vector<std::string_view> names{"variance"};
  if (!type.has_inputs) return names;
  if (metric != product) names.emplace_back("lengthscale");
  if (metric == distance || metric == periodic) names.emplace_back("precision");
  if (metric == periodic) names.emplace_back("period");
  if (!type.shape.empty()) names.push_back(type.shape);
  if (type.has_degree) names.emplace_back("degree");
  names.emplace_back("isotropic");
  return names;
}

Formula parse_kernel(std::string_view text) {
  Formula formula = parse_formula("kernel", text, names_of(kernel_types()));
  for (const Term& term : formula.terms) {
    term.require_only(kernel_parameters(term.name));
    if (!type_of(term.name).has_inputs) term.require_no_columns();
  }
  return formula;
}

}  // namespace kriga::impl
