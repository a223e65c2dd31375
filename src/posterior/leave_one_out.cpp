#include "posterior/leave_one_out.hpp"

#include <cmath>

#include "core/parallel.hpp"
#include "posterior/precision.hpp"

namespace kriga::impl {

void leave_one_out(const Posterior& posterior, double* mean, double* variance,
                   double* log_density) {
  const Vector& y = posterior.data->y;
  const Link* link = posterior.model->link();
  const Index n = std::ssize(y);
  const int threads = threads_for(std::pow(static_cast<double>(n), 3) / 3, posterior.thread_limit);
  const Matrix means(posterior.size(), n);  // less y, in regression, which keeps a miss's digits
  const Matrix variances(posterior.size(), n);
  for (Index c = 0; const Component& component : posterior.components) {
    for (Index i = 0; const double entry : precision_diagonal(component, threads)) {
      const double alpha = component.alpha[i];
      const Normal left_out = link != nullptr ? cavity_of(component.sites[i], alpha, entry)
                                              : Normal{-alpha / entry, 1 / entry};
      means(c, i) = left_out.mean;
      variances(c, i++) = left_out.variance;
    }
    ++c;
  }
  for (Index i = 0; i < n; ++i) {
    const NormalMixture all{posterior.weights, means.col(i), variances.col(i)};
    if (mean != nullptr) mean[i] = all.mean() + (link != nullptr ? 0 : y[i]);
    if (variance != nullptr) variance[i] = all.variance();
    if (log_density == nullptr) continue;
    log_density[i] = link != nullptr ? link->log_probability(y[i], all) : all.log_density(0);
  }
}

}  // namespace kriga::impl
