#include "support/reference.hpp"

#include <numbers>
#include <numeric>

namespace kriga::test {
namespace {

constexpr Real pi = std::numbers::pi_v<Real>;

template <class Term>
Real over_inputs(const Term& term) {
  return term(0) + term(1) + term(2);
}

Real distance(ConstSpan a, ConstSpan b, const Vector& lengthscale = {0.7, 1.3, 2}) {
  return std::sqrt(
      over_inputs([&](int j) { return std::pow((Real{a[j]} - b[j]) / lengthscale[j], 2); }));
}

Real se(Real r) { return std::exp(-r * r / 2); }
Real matern32(Real r) {
  return (1 + std::numbers::sqrt3_v<Real> * r) * std::exp(-std::numbers::sqrt3_v<Real> * r);
}
Real matern52(Real r) {
  return (1 + std::sqrt(5.0L) * r + 5 * r * r / 3) * std::exp(-std::sqrt(5.0L) * r);
}
Real rq(Real r, Real alpha) { return std::pow(1 + r * r / (2 * alpha), -alpha); }
Real periodic(Real difference, Real lengthscale, Real period) {
  return std::exp(-2 * std::pow(std::sin(pi * difference / period) / lengthscale, 2));
}
Real linear(ConstSpan a, ConstSpan b) {
  return over_inputs([&](int j) { return Real{0.5} * (j + 1) * a[j] * b[j]; });
}

Real dot(const std::vector<Real>& a, const std::vector<Real>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), Real{0});
}

}  // namespace

const std::vector<KernelCase>& kernel_cases() {
  using X = ConstSpan;
  const auto scaled = [](const std::string& name, const std::string& more = "") {
    return name + "(variance = 1.5, lengthscale = [0.7, 1.3, 2]" + more + ")";
  };
  static const std::vector<KernelCase> cases{
      {scaled("se"), [](X a, X b) { return 1.5 * se(distance(a, b)); }},
      {scaled("matern12"), [](X a, X b) { return 1.5 * std::exp(-distance(a, b)); }},
      {scaled("matern32"), [](X a, X b) { return 1.5 * matern32(distance(a, b)); }},
      {scaled("matern52"), [](X a, X b) { return 1.5 * matern52(distance(a, b)); }},
      {scaled("rq", ", alpha = 0.8"), [](X a, X b) { return 1.5 * rq(distance(a, b), 0.8); }},
      {scaled("periodic", ", period = [0.9, 3, 1.1]"),
       [](X a, X b) {
         return 1.5 * periodic(a[0] - b[0], 0.7, 0.9) * periodic(a[1] - b[1], 1.3, 3) *
                periodic(a[2] - b[2], 2, 1.1);
       }},
      {scaled("categorical"),
       [](X a, X b) {
         const Vector lengthscale{0.7, 1.3, 2};
         return 1.5 * std::exp(-over_inputs(
                          [&](int j) { return a[j] == b[j] ? 0 : 1.0L / lengthscale[j]; }));
       }},
      {"linear(variance = [0.5, 1, 1.5])", linear},
      {"polynomial(degree = 3, offset = 0.4, variance = [0.5, 1, 1.5])",
       [](X a, X b) { return std::pow(0.4 + linear(a, b), 3); }},
      {"constant(variance = 1.5)", [](X, X) { return 1.5; }},
      {"se(isotropic, variance = 2, precision = 4)",
       [](X a, X b) { return 2 * se(distance(a, b, {0.5, 0.5, 0.5})); }},
      {"(se[2, 0](variance = 2, lengthscale = [3, 0.5]) + rq[1](variance = 0.3, lengthscale = 1, "
       "alpha = 2) * linear(variance = [0.5, 1, 1.5])) * periodic[0](lengthscale = 1, period = 2) "
       "* "
       "matern32[1](lengthscale = 2) + constant(variance = 0.1)",
       [](X a, X b) {
         const Real r = std::abs(Real{a[1]} - b[1]);
         const Real sum =
             2 * se(distance(a, b, {0.5, HUGE_VAL, 3})) + 0.3 * rq(r, 2) * linear(a, b);
         return sum * periodic(a[0] - b[0], 1, 2) * matern32(r / 2) + 0.1;
       }},
  };
  return cases;
}

Reference::Reference(Covariance k, Sample sample, double noise_variance)
    : k_(std::move(k)), sample_(std::move(sample)) {
  for (Index i = 0; i < sample_.size(); ++i) {
    const ConstSpan x = sample_.point(i);
    std::vector<Real> row = whitened_k(x);
    const Real noise = noise_variance + (sample_.noise.empty() ? 0 : sample_.noise[i]);
    row.push_back(std::sqrt(k_(x, x) + noise - dot(row, row)));
    l_.push_back(std::move(row));
  }
  z_ = whitened({sample_.y.begin(), sample_.y.end()});
}

std::vector<Real> Reference::whitened(std::vector<Real> b) const {
  for (std::size_t i = 0; i < b.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) b[i] -= l_[i][j] * b[j];
    b[i] /= l_[i][i];
  }
  return b;
}

std::vector<Real> Reference::whitened_k(ConstSpan x) const {
  std::vector<Real> k(l_.size());
  for (Index i = 0; i < std::ssize(k); ++i) k[i] = k_(sample_.point(i), x);
  return whitened(k);
}

double Reference::mean(ConstSpan x) const { return static_cast<double>(dot(whitened_k(x), z_)); }

double Reference::covariance(ConstSpan a, ConstSpan b) const {
  return static_cast<double>(k_(a, b) - dot(whitened_k(a), whitened_k(b)));
}

double Reference::log_evidence() const {
  Real sum = -dot(z_, z_) / 2;
  for (const auto& row : l_) sum -= std::log(row.back() * std::sqrt(2 * pi));
  return static_cast<double>(sum);
}

}  // namespace kriga::test
