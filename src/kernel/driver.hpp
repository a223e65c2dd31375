// Evaluates a kernel and its gradients, in blocks that stay in the first-level cache.
#pragma once

#include "kernel/kernel.hpp"

namespace kriga::impl {

// Points are the rows of a and b, and K(i, j) = k(aᵢ, bⱼ). The views a, k and g must have padding
// below them, as a Matrix has, and as its blocks have when they start at a multiple of simd_width.
//
// Gradients are taken in reverse: given the adjoint g = ∂objective/∂K, each adds the objective's
// gradient to its output at a few times the cost of K, however many coefficients there are.
//
// A driver holds scratch memory, so it serves one thread. Only its constructor allocates.
class KernelDriver {
 public:
  explicit KernelDriver(const Kernel& kernel);

  void values(ConstSpan coefficients, ConstView a, ConstView b, View k);
  void add_gradient(ConstSpan coefficients, ConstView a, ConstView b, ConstView g,
                    Span by_coefficient);
  void add_b_gradient(ConstSpan coefficients, ConstView a, ConstView b, ConstView g, View by_b);

  // k(aᵢ, aᵢ) for each i.
  void diagonal(ConstSpan coefficients, ConstView a, Span k);

 private:
  struct Block;
  template <class Visit>
  void for_each_block(ConstSpan coefficients, ConstView a, ConstView b, const Visit& visit);
  [[nodiscard]] View scratch(const Block& block, Index node) const;
  void forward(const Block& block, Index node, View k);
  void forward_operands(const Block& block, const Kernel::Node& node);
  template <class AtLeaf>
  void backward(const Block& block, Index node, ConstView g, bool evaluated, const AtLeaf& at_leaf);

  const Kernel* kernel_;
  Storage scratch_;  // a block for each node
};

}  // namespace kriga::impl
