// The inference that a model calls for, and a posterior's components made with it.
#pragma once

#include "posterior/approximate.hpp"
#include "posterior/posterior.hpp"

namespace kriga::impl {

// Regression is exact, whatever the accuracy.
std::unique_ptr<Inference> make_inference(const Model& model, const Data& data, int thread_limit,
                                          Accuracy accuracy);

// The component at θ. A classifier starts from these sites.
Component component_at(ConstSpan theta, const Posterior& posterior, int thread_limit,
                       Sites sites = {}, Accuracy accuracy = Accuracy::full);

// Gives the posterior `count` components, in place of any that it has. make(c, thread limit) makes
// one, at a cost of `flops`.
void make_components(Index count, double flops, Posterior& posterior,
                     const std::function<Component(Index, int)>& make);
void condition_at(std::span<const Vector> thetas, Posterior& posterior);

}  // namespace kriga::impl
