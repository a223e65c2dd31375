// Each built-in loss has a closed form, because quadrature converges badly at a kink or a jump.
// Below, r = y − f ~ N(m, s²), and τ is the threshold.
#include "learn/bpo/loss.hpp"

#include <array>

#include "core/error.hpp"
#include "numerics/normal.hpp"

namespace kriga::impl {

struct Loss::Kind {
  std::string_view name;
  double (*expected)(const Marginal&, double threshold);
  bool has_unit;
  double (*of_label)(const Link&, const Normal& margin) = nullptr;  // the margin is y f
};

namespace {

constexpr double tiny = std::numeric_limits<double>::min();

double sd_of(const Marginal& at) { return std::sqrt(std::max(at.variance, tiny)); }

// −log N(m; 0, s² + σ²)
double log_loss(const Marginal& at, double /*threshold*/) {
  return -normal_log_density(at.miss, std::max(at.variance + at.noise, tiny));
}

// E r²
double squared(const Marginal& at, double /*threshold*/) { return at.miss * at.miss + at.variance; }

// E|r| = m (2Φ(m/s) − 1) + 2s φ(m/s)
double absolute(const Marginal& at, double /*threshold*/) {
  const double z = at.miss / sd_of(at);
  return at.miss * std::erf(z / std::numbers::sqrt2) + 2 * sd_of(at) * normal_density(z);
}

// P(|r| > τ)
double zero_one(const Marginal& at, double threshold) {
  return normal_cdf((-threshold - at.miss) / sd_of(at)) +
         normal_cdf((at.miss - threshold) / sd_of(at));
}

// E min(r², τ²) = τ² P(|r| > τ) + E[r²; |r| ≤ τ]
double truncated_squared(const Marginal& at, double threshold) {
  const double m = std::abs(at.miss);
  const double s = sd_of(at);
  const double a = (-threshold - m) / s;
  const double b = (threshold - m) / s;
  const double inside =
      (m * m + s * s) * (normal_cdf(b) - normal_cdf(a)) +
      s * ((m - threshold) * normal_density(a) - (m + threshold) * normal_density(b));
  const double most = threshold * threshold;
  return std::clamp(most * zero_one(at, threshold) + inside, 0.0, most);
}

// −log P(y)
double label_log_loss(const Link& link, const Normal& margin) {
  return -link.averaged(margin.mean, margin.variance).value;
}

// Brier's score, (1 − P(y))²
double label_squared(const Link& link, const Normal& margin) {
  return std::pow(std::expm1(-label_log_loss(link, margin)), 2);
}

// P(y f < 0)
double wrong_sign(const Link& /*link*/, const Normal& margin) {
  return normal_cdf(-margin.mean / std::sqrt(std::max(margin.variance, tiny)));
}

constexpr std::array kinds{
    Loss::Kind{"log", log_loss, false, label_log_loss},
    Loss::Kind{"squared", squared, true, label_squared},
    Loss::Kind{"absolute", absolute, true},
    Loss::Kind{"truncated_squared", truncated_squared, true},
    Loss::Kind{"zero_one", zero_one, false, wrong_sign},
};

}  // namespace

std::vector<std::string_view> loss_names() { return names_of(kinds); }

Loss::Loss(std::string_view name, double threshold, const Link* link)
    : kind_(&*std::ranges::find(kinds, name, &Kind::name)), threshold_(threshold), link_(link) {
  if (link == nullptr || kind_->of_label != nullptr) return;
  std::vector<std::string_view> others;
  for (const Kind& kind : kinds) {
    if (kind.of_label != nullptr) others.push_back(kind.name);
  }
  fail(Cause::invalid_argument, "bpo.loss = ", name,
       " is for regression; a classifier takes one of ", join(others));
}

Loss::Loss(LossFunction function, Index order)
    : function_(std::move(function)), rule_(gauss_hermite(order)) {}

std::string_view Loss::name() const { return custom() ? "custom" : kind_->name; }

double Loss::risk(std::span<const Marginal> marginals, ConstSpan y) const {
  if (y.empty()) return 0;
  double total = 0;
  if (custom()) {
    total = custom_total(marginals, y);
  } else if (link_ != nullptr) {
    for (std::size_t i = 0; i < y.size(); ++i)
      total += kind_->of_label(*link_, {1 - y[i] * marginals[i].miss, marginals[i].variance});
  } else {
    for (const Marginal& at : marginals) total += kind_->expected(at, threshold_);
  }
  return total / static_cast<double>(y.size());
}

double Loss::custom_total(std::span<const Marginal> marginals, ConstSpan y) const {
  const std::size_t order = rule_.points.size();
  Vector f(y.size() * order);
  Vector readings(f.size());
  Vector loss(f.size(), std::numeric_limits<double>::quiet_NaN());
  for (std::size_t k = 0; k < f.size(); ++k) {
    const Marginal& at = marginals[k / order];
    readings[k] = y[k / order];
    f[k] = readings[k] - at.miss + std::sqrt(at.variance) * rule_.points[k % order];
  }
  function_(f, readings, loss);
  double total = 0;
  for (std::size_t k = 0; k < f.size(); ++k) {
    require(loss[k] >= std::numeric_limits<double>::lowest(), "the loss callback gave ",
            std::isnan(loss[k]) ? "NaN" : "-inf", " at f = ", f[k], ", y = ", readings[k]);
    total += rule_.weights[k % order] * loss[k];
  }
  return total;
}

// A loss of one standard deviation's miss, for those that have a unit.
double Loss::unit(double sd) const {
  // Near a probability of ½, the other losses of a label change half as fast as the log loss.
  if (link_ != nullptr) return kind_->of_label == label_log_loss ? 1 : 0.5;
  return custom() || !kind_->has_unit ? 1 : kind_->expected({sd, 0, 0}, threshold_);
}

}  // namespace kriga::impl
