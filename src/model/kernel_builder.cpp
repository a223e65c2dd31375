#include "model/kernel_builder.hpp"

#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "model/guesses.hpp"
#include "model/shares.hpp"
#include "numerics/periodogram.hpp"

namespace kriga::impl {
namespace {

constexpr Index most_coefficients = 1'000'000;

using enum Metric::Kind;

bool has_sum(const Expression& expression) {
  return expression.kind == Expression::Kind::sum ||
         std::ranges::any_of(expression.operands, has_sum);
}

class Builder {
 public:
  Builder(const Formula& formula, const Data& data, std::span<const InputScale> scales,
          const Mean& mean, bool searched)
      : formula_(formula),
        data_(data),
        scales_(scales),
        mean_(mean),
        searched_(searched),
        variance_(has_sum(formula.root) ? summand_guess : variance_guess) {}

  BuiltKernel build() && {
    const Shares shares = share_variance(formula_, data_, scales_, mean_);
    built_.one_scale = shares.one_scale;
    built_.detail_variance = shares.detail_variance;
    node(formula_.root, shares.by_term);
    return std::move(built_);
  }

 private:
  Index node(const Expression& expression, std::span<const Share> shares) {
    if (expression.kind == Expression::Kind::term) {
      return leaf(formula_.terms[expression.term], shares[expression.term]);
    }
    const bool adding = expression.kind == Expression::Kind::sum;
    const std::size_t count = expression.operands.size();
    std::vector<Index> operands;
    for (std::size_t i = 0; i < count; ++i) {
      const bool bracketed = expression.operands[i].kind == Expression::Kind::sum;
      if (i > 0) built_.text.add(adding ? " + " : " * ");
      if (bracketed) built_.text.add("(");
      operands.push_back(node(expression.operands[i], shares));
      if (bracketed) built_.text.add(")");
    }
    return built_.kernel.combine(adding ? Kernel::Operation::sum : Kernel::Operation::product,
                                 operands);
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
    const double base = share ? std::pow(*share, root) : square_length(term, scales_);
    Parameter like{.domain = non_negative, .scale_power = share ? root : 0};
    add_per_column(term, "variance", leaf, &Leaf::weight, [&](const InputScale& input, Index) {
      const double unit = base / static_cast<double>(leaf.columns.size()) / input.rms / input.rms;
      term.place.require(!share || writes_variance(term) || (unit > 1e-250 && unit < 1e250),
                         "its variance, y² over x², is beyond what a double holds; change a unit");
      like.guess = share ? variance_.times(unit) : Guess::exactly(1);
      return like;
    });
    like.guess = variance_.times(base);
    if (!leaf.type->shape.empty()) add_scalar(term, leaf.type->shape, {leaf.shape()}, like);
  }

  void add_stationary(const Term& term, const Leaf& leaf, Share share) {
    add_scalar(term, "variance", {leaf.variance()},
               {.domain = non_negative,
                .guess = share ? variance_.times(*share) : Guess::exactly(1),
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
      Parameter period{.domain = positive,
                       .guess = period_guess(input),
                       .extent = input.range,
                       .informed = true};
      Guess& guess = period.guess;
      const Setting* setting = settings[k];
      Vector& taken = periods_on_[leaf.columns[k]];
      if (setting != nullptr) guess.likely = setting->range.value_or(guess.likely);
      guess.likely.low = std::max(guess.likely.low, smallest_value);
      if (setting != nullptr && !setting->values.empty()) {
        guess.start = setting->value(k);
      } else if (searched_ && guess.likely.low < guess.likely.high && data_.size() > 0) {
        if (residuals_.empty()) residuals_ = mean_.residuals(data_);
        guess.start = dominant_period(data_.x.col(leaf.columns[k]), residuals_, guess.likely.low,
                                      guess.likely.high, taken);
      }
      taken.push_back(guess.start);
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
  const Mean& mean_;
  bool searched_;
  Guess variance_;
  BuiltKernel built_;
  Vector residuals_;                    // of y about the mean, once a periodogram needs them
  std::map<Index, Vector> periods_on_;  // starts so far, by column
  std::map<std::vector<Index>, Index> distances_on_;  // kernels so far, by their columns
  std::string_view separator_;
};

}  // namespace

BuiltKernel build_kernel(const Formula& formula, const Data& data,
                         std::span<const InputScale> scales, const Mean& mean, bool searched) {
  return Builder(formula, data, scales, mean, searched).build();
}

}  // namespace kriga::impl
