// A kernel: a tree of sums and products over the catalog's kinds. It holds no hyperparameter;
// each leaf says where its own lie in a vector of coefficients that is passed in.
#pragma once

#include <vector>

#include "kernel/catalog.hpp"

namespace kriga::impl {

struct Leaf {
  const KernelType* type = nullptr;
  std::vector<Index> columns;
  int degree = 1;
  Index first = 0;  // of its coefficients, which follow in this order:

  [[nodiscard]] Index variance() const { return first; }
  [[nodiscard]] Index shape() const { return first + 1; }
  [[nodiscard]] Index weight(Index k) const { return first + 2 + 2 * k; }
  [[nodiscard]] Index period(Index k) const { return weight(k) + 1; }
};

class Kernel {
 public:
  enum class Operation { leaf, sum, product };
  struct Node {
    Operation operation = Operation::leaf;
    Index left = 0;
    Index right = 0;
    Leaf leaf = {};
  };

  // Each returns the new node's index. The last node made is the root.
  Index add_leaf(Leaf leaf) {
    leaf.first = coefficient_count_;
    coefficient_count_ = leaf.weight(std::ssize(leaf.columns));
    stationary_ = stationary_ && leaf.type->metric.kind != Metric::Kind::product;
    nodes_.push_back({.leaf = std::move(leaf)});
    return root();
  }
  // Halving the list keeps the tree shallow.
  Index combine(Operation operation, std::span<const Index> operands) {
    if (operands.size() == 1) return operands[0];
    const Index left = combine(operation, operands.first(operands.size() / 2));
    const Index right = combine(operation, operands.subspan(operands.size() / 2));
    nodes_.push_back({operation, left, right});
    return root();
  }

  [[nodiscard]] const Node& node(Index i) const { return nodes_[i]; }
  [[nodiscard]] Index root() const { return std::ssize(nodes_) - 1; }
  [[nodiscard]] Index coefficient_count() const { return coefficient_count_; }
  [[nodiscard]] bool stationary() const { return stationary_; }  // k(x, x) is the same for all x
  // k(x, ·) = Σ xⱼ k(eⱼ, ·).
  [[nodiscard]] bool linear() const { return root() == 0 && nodes_[0].leaf.type->name == "linear"; }

  // Roughly what one entry of the kernel matrix costs, in the flops that a matrix product would
  // do in the same time.
  [[nodiscard]] double flops() const {
    return 5 * static_cast<double>(coefficient_count_) + 30 * static_cast<double>(nodes_.size());
  }

 private:
  std::vector<Node> nodes_;
  Index coefficient_count_ = 0;
  bool stationary_ = true;
};

}  // namespace kriga::impl
