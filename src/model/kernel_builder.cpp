#include "model/kernel_builder.hpp"

#include <cmath>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "model/guesses.hpp"
#include "numerics/periodogram.hpp"

namespace kriga::impl {
namespace {

constexpr Index most_coefficients = 1'000'000;
constexpr int highest_degree = 20;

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
  if (!type_of(term.name).has_degree) return 1;
  const Setting* setting = term.scalar("degree");
  if (setting == nullptr) return 2;
  const double degree = setting->fixed ? setting->value(0) : 0;
  setting->place.require(degree >= 1 && degree <= highest_degree && degree == std::trunc(degree),
                         "degree is fixed, with =, at a whole number from 1 to ", highest_degree);
  return static_cast<int>(degree);
}

// The variance that a part of the formula is to explain; none if its variances stay at 1.
using Share = std::optional<double>;

class Builder {
 public:
  Builder(const Formula& formula, const Data& data, std::span<const InputScale> scales)
      : formula_(formula), data_(data), scales_(scales) {}

  BuiltKernel build(double signal_variance) && {
    node(formula_.root, signal_variance);
    return std::move(built_);
  }

 private:
  Index node(const Expression& expression, Share share) {
    if (expression.kind == Expression::Kind::term) {
      return leaf(formula_.terms[expression.term], share);
    }
    const bool adding = expression.kind == Expression::Kind::sum;
    const std::size_t count = expression.operands.size();
    const std::vector<Share> shares =
        adding || !share
            ? std::vector(count, share ? Share(*share / static_cast<double>(count)) : share)
            : factor_shares(expression.operands, *share);
    std::vector<Index> operands;
    for (std::size_t i = 0; i < count; ++i) {
      const bool bracketed = expression.operands[i].kind == Expression::Kind::sum;
      if (i > 0) built_.text.add(adding ? " + " : " * ");
      if (bracketed) built_.text.add("(");
      operands.push_back(node(expression.operands[i], shares[i]));
      if (bracketed) built_.text.add(")");
    }
    return built_.kernel.combine(adding ? Kernel::Operation::sum : Kernel::Operation::product,
                                 operands);
  }

  // A product has one scale. It lies with the factors whose variance the caller wrote; else with
  // the first inner product; else with the first factor.
  std::vector<Share> factor_shares(const std::vector<Expression>& factors, double share) {
    std::vector<std::size_t> carriers;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      if (any_term(factors[i], writes_variance)) carriers.push_back(i);
    }
    if (carriers.empty()) {
      const auto inner = std::ranges::find_if(
          factors, [this](const Expression& factor) { return any_term(factor, is_inner_product); });
      carriers.push_back(inner == factors.end() ? 0 : inner - factors.begin());
    }
    built_.one_scale = built_.one_scale && carriers.size() == 1;
    for (std::size_t i = 0; i < factors.size(); ++i) {
      if (i != carriers[0]) share /= magnitude(factors[i]);
    }
    std::vector<Share> shares(factors.size());
    for (const std::size_t i : carriers)
      shares[i] = i == carriers[0] ? share : magnitude(factors[i]);
    return shares;
  }

  bool any_term(const Expression& expression, bool (*test)(const Term&)) const {
    if (expression.kind == Expression::Kind::term) return test(formula_.terms[expression.term]);
    return std::ranges::any_of(expression.operands,
                               [&](const Expression& operand) { return any_term(operand, test); });
  }

  // A typical k(x, x) when the variances are 1.
  [[nodiscard]] double magnitude(const Expression& expression) const {
    if (expression.kind == Expression::Kind::term) {
      const Term& term = formula_.terms[expression.term];
      return is_inner_product(term) ? std::pow(square_length(term), degree_of(term)) : 1;
    }
    const bool adding = expression.kind == Expression::Kind::sum;
    double total = adding ? 0 : 1;
    for (const Expression& operand : expression.operands) {
      total = adding ? total + magnitude(operand) : total * magnitude(operand);
    }
    return total;
  }

  [[nodiscard]] double square_length(const Term& term) const {
    double sum = 0;
    for (const Index j : term.columns_among(data_.dimension())) sum += std::pow(scales_[j].rms, 2);
    return sum;
  }

  Index leaf(const Term& term, Share share) {
    const KernelType& type = type_of(term.name);
    const Index index = built_.kernel.add_leaf(
        {&type, type.has_inputs ? term.columns_among(data_.dimension()) : std::vector<Index>(),
         degree_of(term)});
    term.place.require(built_.kernel.coefficient_count() <= most_coefficients,
                       "terms times inputs exceeds the limit of ", most_coefficients / 2);
    const Leaf& made = built_.kernel.node(index).leaf;
    built_.text.add(term.name_with_columns() + "(");
    separator_ = "";
    if (is_isotropic(term)) print("isotropic");
    if (type.has_degree) print(cat("degree = ", made.degree));
    if (type.metric.kind == product) {
      add_inner_product(term, made, share);
    } else {
      add_stationary(term, made, share);
    }
    built_.text.add(")");
    return index;
  }

  // (offset + Σ variance[j] aⱼ bⱼ)^degree: each summand takes an equal part of the base.
  void add_inner_product(const Term& term, const Leaf& leaf, Share share) {
    const double root = 1.0 / leaf.degree;
    const double base = share ? std::pow(*share, root) : square_length(term);
    Parameter like{.domain = non_negative, .scale_power = share ? root : 0};
    add_per_column(term, "variance", leaf, &Leaf::weight, [&](const InputScale& input, Index) {
      const double unit = base / static_cast<double>(leaf.columns.size()) / input.rms / input.rms;
      like.guess = share ? variance_guess.times(unit) : Guess::exactly(1);
      return like;
    });
    like.guess = variance_guess.times(base);
    if (!leaf.type->shape.empty()) add_scalar(term, leaf.type->shape, {leaf.shape()}, like);
  }

  void add_stationary(const Term& term, const Leaf& leaf, Share share) {
    add_scalar(term, "variance", {leaf.variance()},
               {.domain = non_negative,
                .guess = share ? variance_guess.times(*share) : Guess::exactly(1),
                .scale_power = share ? 1.0 : 0.0});
    if (leaf.type->has_inputs) add_lengthscales(term, leaf);
    if (leaf.type->metric.kind == periodic) add_periods(term, leaf);
    if (!leaf.type->shape.empty()) {
      add_scalar(term, leaf.type->shape, {leaf.shape()},
                 {.domain = positive, .guess = alpha_guess});
    }
  }

  // A weight is 1/lengthscale², or the precision itself; for labels, 1/lengthscale.
  void add_lengthscales(const Term& term, const Leaf& leaf) {
    const Setting* precision = term.find("precision");
    if (precision != nullptr && term.find("lengthscale") != nullptr) {
      precision->place.fail("a term takes lengthscale or precision, not both");
    }
    const Metric::Kind metric = leaf.type->metric.kind;
    const double power = metric == mismatch ? -1 : -2;
    const Index d = std::ssize(leaf.columns);
    const Index rank = metric == distance ? distances_on_[leaf.columns]++ : 0;
    const auto describe = [&](const InputScale& input, Index) -> Parameter {
      const Guess guess = metric == distance || input.ignored
                              ? lengthscale_guess(input, data_.size(), d, rank)
                              : unitless_guess.times(std::pow(d, -1 / power));
      const double finer = metric == distance ? 1 : 0;
      if (precision == nullptr)
        return {.power = power, .domain = positive, .guess = guess, .finer = -finer};
      return {.domain = {0, largest_value * largest_value},
              .guess = guess.to_the(power),
              .finer = finer};
    };
    add_per_column(term, precision != nullptr ? "precision" : "lengthscale", leaf, &Leaf::weight,
                   describe);
  }

  void add_periods(const Term& term, const Leaf& leaf) {
    const auto settings = term.per_column("period", leaf.columns);
    add_per_column(term, "period", leaf, &Leaf::period, [&](const InputScale& input, Index k) {
      Parameter period{.domain = positive, .guess = period_guess(input)};
      const Setting* setting = settings[k];
      if (period.fixed() || data_.size() == 0 || (setting != nullptr && !setting->values.empty())) {
        return period;
      }
      const Interval band =
          setting != nullptr ? setting->range.value_or(Interval{}) : period.guess.likely;
      if (band.high < smallest_value) return period;  // the table refuses it
      period.guess.start = dominant_period(data_.x.col(leaf.columns[k]), data_.y,
                                           std::max(band.low, smallest_value), band.high);
      period.informed = true;
      return period;
    });
  }

  // One parameter for each column, or one for all if the term is isotropic (periods apart).
  void add_per_column(const Term& term, std::string_view name, const Leaf& leaf,
                      Index (Leaf::*slot)(Index) const,
                      const std::function<Parameter(const InputScale&, Index)>& describe) {
    const Index d = std::ssize(leaf.columns);
    if (is_isotropic(term) && slot == &Leaf::weight) {
      std::vector<Index> slots(d);
      for (Index k = 0; k < d; ++k) slots[k] = leaf.weight(k);
      return add_scalar(term, name, slots, describe(pooled(scales_, leaf.columns), 0));
    }
    const auto settings = term.per_column(name, leaf.columns);
    print(cat(name, d > 1 ? " = [" : " = "));
    for (Index k = 0; k < d; ++k) {
      Parameter parameter = describe(scales_[leaf.columns[k]], k);
      parameter.name = cat(term.label, ".", name, "[", leaf.columns[k], "]");
      parameter.slots = {(leaf.*slot)(k)};
      if (k > 0) built_.text.add(", ");
      built_.text.add_gap(built_.parameters.add(std::move(parameter), settings[k], k));
    }
    if (d > 1) built_.text.add("]");
  }

  void add_scalar(const Term& term, std::string_view name, std::vector<Index> slots,
                  Parameter parameter) {
    parameter.name = cat(term.label, ".", name);
    parameter.slots = std::move(slots);
    print(cat(name, " = "));
    built_.text.add_gap(built_.parameters.add(std::move(parameter), term.scalar(name)));
  }

  // Begins the next item in a term's parentheses.
  void print(std::string_view item) { built_.text.add(cat(std::exchange(separator_, ", "), item)); }

  const Formula& formula_;
  const Data& data_;
  std::span<const InputScale> scales_;
  BuiltKernel built_;
  std::map<std::vector<Index>, Index> distances_on_;  // kernels so far, by their columns
  std::string_view separator_;
};

}  // namespace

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

BuiltKernel build_kernel(const Formula& formula, const Data& data,
                         std::span<const InputScale> scales, double signal_variance) {
  return Builder(formula, data, scales).build(signal_variance);
}

}  // namespace kriga::impl
