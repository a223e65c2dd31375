#include "model/mean.hpp"

#include <cmath>

#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

constexpr double prior_breadth = 1000;
constexpr double label_size = 2;  // of a classifier's f

double fixed_value(const Setting& setting, std::size_t k) {
  setting.place.require(setting.fixed, "a mean coefficient is fixed with =, or else integrated ",
                        "out; it takes no start or bounds");
  setting.place.require(std::abs(setting.value(k)) <= largest_value,
                        "the value is beyond the limit of ", largest_value);
  return setting.value(k);
}

}  // namespace

Formula parse_mean(std::string_view text) {
  Formula formula = parse_formula("mean", text, {"zero", "constant", "linear"});
  const auto is_product = [](const Expression& e) { return e.kind == Expression::Kind::product; };
  Place{"mean", text, text.find('*')}.require(
      !is_product(formula.root) && std::ranges::none_of(formula.root.operands, is_product),
      "means add with '+'; they do not multiply");
  int intercepts = 0;
  for (const Term& term : formula.terms) {
    if (term.name == "linear") {
      term.require_only({"slope"});
      continue;
    }
    term.require_no_columns();
    term.require_only(term.name == "zero" ? std::vector<std::string_view>()
                                          : std::vector<std::string_view>{"value"});
    term.place.require(++intercepts == 1, "a mean has one 'zero' or 'constant' at most");
  }
  return formula;
}

Mean::Mean(const Formula& formula, const Data& data, std::span<const InputScale> scales,
           bool of_labels)
    : of_labels_(of_labels) {
  bool intercept_written = false;
  for (const Term& term : formula.terms) {
    if (!text_.empty()) text_ += " + ";
    text_ += term.name_with_columns();
    if (term.name == "linear") add_linear(term, data.dimension());
    if (term.name == "constant") add_constant(term);
    intercept_written = intercept_written || term.name != "linear";
  }
  if (!intercept_written && !basis_.empty()) {  // free slopes bring a free intercept
    text_.insert(0, "constant + ");
    add_constant({});
  }
  const auto p = static_cast<double>(free_count());
  require_memory(4 * p * (p + static_cast<double>(data.size())), "this mean on", data.size());
  fit_prior(data, scales);
}

void Mean::add_constant(const Term& term) {
  has_constant_ = true;
  if (const Setting* setting = term.scalar("value")) {
    offset_ = fixed_value(*setting, 0);
    text_ += cat("(value = ", offset_, ")");
  } else {
    basis_.insert(basis_.begin(), Basis{"constant.value"});
  }
}

void Mean::add_linear(const Term& term, Index d) {
  const std::vector<Index> columns = term.columns_among(d);
  const auto settings = term.per_column("slope", columns);
  std::vector<std::string> written;
  for (std::size_t k = 0; k < columns.size(); ++k) {
    const std::string entry = cat("slope[", columns[k], "]");
    if (settings[k] == nullptr) {
      basis_.push_back({cat(term.label, ".", entry), columns[k]});
      continue;
    }
    slopes_.push_back({cat(term.label, ".", entry), columns[k], fixed_value(*settings[k], k)});
    written.push_back(cat(entry, " = ", slopes_.back().value));
  }
  if (!written.empty()) text_ += cat("(", join(written), ")");
}

void Mean::require_usable_size() const {
  require(true_size_ >= smallest_value && true_size_ <= 10 * largest_value,
          "y less its fixed mean varies by ", true_size_, ", outside the limits of ",
          smallest_value, " and ", largest_value, "; change its unit");
}

void Mean::fit_prior(const Data& data, std::span<const InputScale> scales) {
  if (free_constant()) offset_ = 0;
  Vector rest = data.y;
  for (Index i = 0; i < data.size(); ++i) rest[i] -= known(data.x, i);
  const Spread spread =
      of_labels_ ? Spread{.mean = 0, .sd = label_size, .rms = label_size} : spread_of(rest);
  true_size_ = free_constant() ? spread.size() : spread.rms;
  const double size = std::max(true_size_, smallest_value);  // a live signal may die away
  if (size > 10 * largest_value) require_usable_size();
  if (free_constant()) offset_ = spread.mean;
  for (Basis& h : basis_) {
    h.gain = of_labels_ ? size : prior_breadth * size;
    if (h.column < 0) continue;
    const InputScale& input = scales[h.column];
    if (free_constant()) h.centre = input.mean;
    h.gain /= free_constant() ? input.sd : input.rms;
    if (free_constant() && input.ignored) h.gain = 0;  // its slope cannot be told from the constant
  }
  size_ = size;
}

// The last column of Q, times the last entry of R. The p further rows are a slight ridge, for
// collinear inputs. With few points to spare a fit says little, and none is made.
Vector Mean::residuals(const Data& data, std::span<const Index> more) const {
  const Index n = data.size();
  const Index p = free_count() + std::ssize(more);
  Vector rest = data.y;
  for (Index i = 0; i < n; ++i) rest[i] -= known(data.x, i);
  if (n <= 2 * p) return rest;
  const Matrix system(n + p, p + 1);
  for (Index k = 0; k < p; ++k) {
    const Index column = k < free_count() ? ones : more[k - free_count()];
    for (Index i = 0; i < n; ++i) system(i, k) = column == ones ? 1 : data.x(i, column);
    for (Index i = 0; k < free_count() && i < n; ++i) system(i, k) = basis(data.x, i, k);
    system(n + k, k) = 1e-9 * std::sqrt(dot(system.col(k), system.col(k))) + smallest_value;
  }
  copy(as_column(rest), system.col_range(p, 1));
  const double length = orthogonalize(system)(p, p);
  for (Index i = 0; i < n; ++i) rest[i] = length * system(i, p);
  return rest;
}

double Mean::unexplained_variance(const Data& data, std::span<const Index> more) const {
  const bool sloped = free_slopes() || !more.empty();
  if (!sloped || of_labels_ || data.size() == 0) return size_ * size_;
  const Vector rest = residuals(data, more);
  const double variance = dot(rest, rest) / static_cast<double>(data.size());
  return std::max(variance, 1e-12 * size_ * size_);  // a perfect fit still leaves a scale
}

double Mean::known(ConstView x, Index i) const {
  double sum = offset_;
  for (const Slope& slope : slopes_) sum += slope.value * x(i, slope.column);
  return sum;
}

void Mean::add_known_gradient(Span gradient) const {
  for (const Slope& slope : slopes_) gradient[slope.column] += slope.value;
}

void Mean::add_basis_gradient(ConstSpan weights, Span gradient) const {
  for (Index k = free_constant() ? 1 : 0; k < free_count(); ++k) {
    gradient[basis_[k].column] += weights[k] * basis_[k].gain;
  }
}

std::vector<std::pair<std::string, double>> Mean::coefficients(ConstSpan beta) const {
  std::vector<std::pair<std::string, double>> named;
  if (has_constant_) named.emplace_back("constant.value", offset_);
  for (Index k = 0; k < free_count(); ++k) {
    const Basis& h = basis_[k];
    const double value = beta[k] * h.gain;
    if (h.column >= 0) named.emplace_back(h.name, value);
    if (free_constant()) named[0].second += h.column < 0 ? value : -value * h.centre;
  }
  for (const Slope& slope : slopes_) named.emplace_back(slope.name, slope.value);
  return named;
}

}  // namespace kriga::impl
