#include "model/shares.hpp"

#include <cmath>
#include <set>

#include "model/kernel_formula.hpp"

namespace kriga::impl {
namespace {

class Divider {
 public:
  Divider(const Formula& formula, std::span<const InputScale> scales)
      : formula_(formula), scales_(scales), shares_{std::vector<Share>(formula.terms.size())} {}

  Shares divide(const Data& data, const Mean& mean) && {
    shares_.detail_variance = mean.unexplained_variance(data, trend_columns());
    hand_down(formula_.root, mean.unexplained_variance(data));
    return std::move(shares_);
  }

 private:
  void hand_down(const Expression& expression, Share share) {
    if (!share) return;
    if (expression.kind == Expression::Kind::term) {
      shares_.by_term[expression.term] = share;
      return;
    }
    const auto parts = expression.kind == Expression::Kind::sum
                           ? summand_shares(expression, *share)
                           : factor_shares(expression.operands, *share);
    for (std::size_t i = 0; i < parts.size(); ++i) hand_down(expression.operands[i], parts[i]);
  }

  // A constant or an inner product, standing alone, can take up an offset or a slope that dwarfs
  // the rest of y. The other summands and the noise are sized by what those leave.
  [[nodiscard]] bool is_trend(const Expression& summand) const {
    if (summand.kind != Expression::Kind::term) return false;
    const Term& term = formula_.terms[summand.term];
    return is_inner_product(term) || !type_of(term.name).has_inputs;
  }

  [[nodiscard]] std::vector<Index> trend_columns() const {
    const Expression& root = formula_.root;
    std::set<Index> columns;
    for (const Expression& summand :
         root.kind == Expression::Kind::sum ? std::span(root.operands) : std::span(&root, 1)) {
      if (!is_trend(summand)) continue;
      const Term& term = formula_.terms[summand.term];
      if (!is_inner_product(term) || !type_of(term.name).shape.empty()) columns.insert(Mean::ones);
      if (!is_inner_product(term)) continue;
      for (const Index column : term.columns_among(std::ssize(scales_))) columns.insert(column);
    }
    return {columns.begin(), columns.end()};
  }

  [[nodiscard]] std::vector<Share> summand_shares(const Expression& sum, double share) const {
    std::vector<Share> shares;
    shares.reserve(sum.operands.size());
    for (const Expression& summand : sum.operands) {
      const bool detail = &sum == &formula_.root && !is_trend(summand);
      shares.emplace_back((detail ? shares_.detail_variance : share) /
                          static_cast<double>(sum.operands.size()));
    }
    return shares;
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
    shares_.one_scale = shares_.one_scale && carriers.size() == 1;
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
      return is_inner_product(term) ? std::pow(square_length(term, scales_), degree_of(term)) : 1;
    }
    const bool adding = expression.kind == Expression::Kind::sum;
    double total = adding ? 0 : 1;
    for (const Expression& operand : expression.operands) {
      total = adding ? total + magnitude(operand) : total * magnitude(operand);
    }
    return total;
  }

  const Formula& formula_;
  std::span<const InputScale> scales_;
  Shares shares_;
};

}  // namespace

Shares share_variance(const Formula& formula, const Data& data, std::span<const InputScale> scales,
                      const Mean& mean) {
  return Divider(formula, scales).divide(data, mean);
}

double square_length(const Term& term, std::span<const InputScale> scales) {
  double sum = 0;
  for (const Index j : term.columns_among(std::ssize(scales))) sum += std::pow(scales[j].rms, 2);
  return sum;
}

}  // namespace kriga::impl
