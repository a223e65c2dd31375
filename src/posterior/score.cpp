#include "posterior/score.hpp"

#include <cmath>

#include "numerics/blas.hpp"
#include "numerics/normal.hpp"
#include "posterior/conditioning.hpp"

namespace kriga::impl {

double Scorer::operator()(Span gradient) {
  return score_ == Score::evidence ? evidence(gradient) : leave_one_out(gradient);
}

// ∂/∂K = ½(ααᵀ − P + uαᵀ + αuᵀ) = ½([α C u α][α C α u]ᵀ − U Uᵀ), where u may be absent.
double Scorer::evidence(Span gradient) {
  const Component& component = inference_.component();
  if (gradient.empty()) return component.log_evidence;
  const Precision& p = inference_.precision();
  const Vector u = inference_.implicit_term();
  const auto thin = [&](ConstSpan first, ConstSpan second) {
    const Index width = p.c().cols + 1;
    Matrix columns(p.c().rows, width + (u.empty() ? 0 : 2));
    copy(as_column(component.alpha), columns);
    copy(p.c(), columns.col_range(1, p.c().cols));
    if (!u.empty()) copy(as_column(first), columns.col_range(width, 1));
    if (!u.empty()) copy(as_column(second), columns.col_range(width + 1, 1));
    return columns;
  };
  inference_.pull_back(thin(u, component.alpha), thin(component.alpha, u), p.u(), gradient);
  return component.log_evidence;
}

// With the misses rᵢ = αᵢ/Pᵢᵢ, w = P r and D = diag(1/Pᵢᵢ + rᵢ²):  ∂/∂K = ½(wαᵀ + αwᵀ − P D P).
double Scorer::leave_one_out(Span gradient) {
  const Vector& alpha = inference_.component().alpha;
  const Index n = std::ssize(alpha);
  const Precision& p = inference_.precision();
  const Vector diagonal = p.diagonal();
  Vector miss(n);
  Vector root_d(n);
  double sum = 0;
  for (Index i = 0; i < n; ++i) {
    miss[i] = alpha[i] / diagonal[i];
    root_d[i] = std::sqrt(1 / diagonal[i] + miss[i] * miss[i]);
    sum += normal_log_density(miss[i], 1 / diagonal[i]);
  }
  if (gradient.empty()) return sum;

  Strips& full = full_ ? *full_ : full_.emplace(n, Strips::Shape::full);
  p.expand(full, inference_.threads());
  const Matrix thin(n, 3);  // α, w, α
  copy(as_column(alpha), thin);
  copy(as_column(alpha), thin.col_range(2, 1));
  for (Index i = 0; i < full.count(); ++i) {
    add_product(1, full.strip(i), as_column(miss), full.rows_of(thin.col_range(1, 1), i));
    for (Index j = 0; j < n; ++j) scale(root_d[j], full.strip(i).col_range(j, 1));
  }
  inference_.pull_back(thin.col_range(0, 2), thin.col_range(1, 2), full, gradient);
  return sum;
}

double score_at(const Posterior& posterior, Score score, ConstSpan theta, Span gradient) {
  posterior.model->parameters().check(theta, "theta");
  const Index n = posterior.data->size();
  require_memory(
      (0.5 * static_cast<double>(posterior.size()) + matrices_for(score)) * std::pow(n, 2),
      "scoring", n);
  if (score == Score::leave_one_out)
    posterior.model->require_regression("the leave-one-out score",
                                        "sum the leave-one-out densities");
  const auto inference =
      make_inference(*posterior.model, *posterior.data, posterior.thread_limit, Accuracy::full);
  inference->condition(theta);
  if (!inference->component().converged) {
    fail(Cause::numerical, "at this theta the sites do not converge in ",
         inference->component().sweeps, " sweeps; raise inference.max_sweeps");
  }
  return Scorer(score, *inference)(gradient);
}

}  // namespace kriga::impl
