#include "posterior/conditioning.hpp"

#include "core/parallel.hpp"
#include "posterior/ep.hpp"
#include "posterior/exact.hpp"
#include "posterior/laplace.hpp"

namespace kriga::impl {

std::unique_ptr<Inference> make_inference(const Model& model, const Data& data, int thread_limit,
                                          Accuracy accuracy) {
  if (model.link() == nullptr) return std::make_unique<ExactInference>(model, data, thread_limit);
  require_memory(1.5 * std::pow(data.size(), 2), "classifying", data.size());
  if (model.approximation().laplace)
    return std::make_unique<Laplace>(model, data, thread_limit, accuracy);
  return std::make_unique<ExpectationPropagation>(model, data, thread_limit, accuracy);
}

Component component_at(ConstSpan theta, const Posterior& posterior, int thread_limit, Sites sites,
                       Accuracy accuracy) {
  const auto inference = make_inference(*posterior.model, *posterior.data, thread_limit, accuracy);
  inference->start_from(std::move(sites));
  inference->condition(theta);
  return std::move(*inference).component();
}

void make_components(Index count, double flops, Posterior& posterior,
                     const std::function<Component(Index, int)>& make) {
  posterior.components.clear();
  posterior.components.resize(count);
  const int threads = threads_for(flops * static_cast<double>(count), posterior.thread_limit);
  parallel_for(count, threads, [&](Index c, int /*worker*/) {
    posterior.components[c] = make(c, count > 1 ? 1 : posterior.thread_limit);
  });
}

void condition_at(std::span<const Vector> thetas, Posterior& posterior) {
  const double flops = conditioning_flops(*posterior.model, posterior.data->size());
  make_components(std::ssize(thetas), flops, posterior, [&](Index c, int thread_limit) {
    return component_at(thetas[c], posterior, thread_limit);
  });
}

}  // namespace kriga::impl
