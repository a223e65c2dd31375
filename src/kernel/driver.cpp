#include "kernel/driver.hpp"

#include <array>

namespace kriga::impl {
namespace {

constexpr Index block_entries = 1024;

using enum Kernel::Operation;

}  // namespace

struct KernelDriver::Block {
  ConstSpan coefficients;
  ConstView a;
  ConstView b;
  Index row;  // of its corner in K
  Index col;

  template <class T>
  [[nodiscard]] BasicView<T> of(BasicView<T> k) const {
    return k.block(row, col, a.rows, b.rows);
  }

  [[nodiscard]] Axis axis(const Leaf& leaf, Index k) const {
    return {&a(0, leaf.columns[k]), &b(0, leaf.columns[k]), coefficients[leaf.weight(k)],
            coefficients[leaf.period(k)]};
  }

  [[nodiscard]] ProfileArguments arguments(const Leaf& leaf) const {
    return {coefficients[leaf.variance()], coefficients[leaf.shape()], leaf.degree};
  }

  // s = Σ w f over the leaf's columns.
  void measure(const Leaf& leaf, View s) const {
    const Index d = std::ssize(leaf.columns);
    std::array<Axis, axes_at_once> axes{};
    for (Index first = 0; first == 0 || first < d; first += axes_at_once) {
      const Index count = std::min(axes_at_once, d - first);
      for (Index k = 0; k < count; ++k) axes[k] = axis(leaf, first + k);
      leaf.type->metric.add(std::span(axes).first(count), first == 0, s);
    }
  }
};

KernelDriver::KernelDriver(const Kernel& kernel)
    : kernel_(&kernel), scratch_(allocate((kernel.root() + 1) * block_entries)) {}

template <class Visit>
void KernelDriver::for_each_block(ConstSpan coefficients, ConstView a, ConstView b,
                                  const Visit& visit) {
  if (a.rows == 0 || b.rows == 0) return;
  const Index height = std::min(
      padded(a.rows), std::max<Index>(block_entries / b.rows / simd_width, 4) * simd_width);
  const Index width = block_entries / height;
  for (Index col = 0; col < b.rows; col += width) {
    for (Index row = 0; row < a.rows; row += height) {
      visit(Block{coefficients, a.row_range(row, std::min(height, a.rows - row)),
                  b.row_range(col, std::min(width, b.rows - col)), row, col});
    }
  }
}

View KernelDriver::scratch(const Block& block, Index node) const {
  return {scratch_.get() + node * block_entries, block.a.rows, block.b.rows, padded(block.a.rows)};
}

// Leaves the values of every node below in that node's scratch.
void KernelDriver::forward(const Block& block, Index node, View k) {
  const Kernel::Node& here = kernel_->node(node);
  if (here.operation == leaf) {
    block.measure(here.leaf, k);
    here.leaf.type->profile.apply(block.arguments(here.leaf), k);
    return;
  }
  forward_operands(block, here);
  (here.operation == sum ? add : multiply)(scratch(block, here.left), scratch(block, here.right),
                                           k);
}

void KernelDriver::forward_operands(const Block& block, const Kernel::Node& node) {
  forward(block, node.left, scratch(block, node.left));
  forward(block, node.right, scratch(block, node.right));
}

// A sum passes g on; a product passes g times the sibling's values. Each leaf is visited with
// ∂objective/∂s and the derivatives in its variance and shape.
template <class AtLeaf>
void KernelDriver::backward(const Block& block, Index node, ConstView g, bool evaluated,
                            const AtLeaf& at_leaf) {
  const Kernel::Node& here = kernel_->node(node);
  if (here.operation == leaf) {
    const View s = scratch(block, kernel_->root());  // the root's values are never needed
    double by_variance = 0;
    double by_shape = 0;
    block.measure(here.leaf, s);
    here.leaf.type->profile.pull_back(block.arguments(here.leaf), g, s, by_variance, by_shape);
    at_leaf(here.leaf, s, by_variance, by_shape);
  } else if (here.operation == sum) {
    backward(block, here.left, g, evaluated, at_leaf);
    backward(block, here.right, g, evaluated, at_leaf);
  } else {
    if (!evaluated) forward_operands(block, here);
    const View left = scratch(block, here.left);
    const View right = scratch(block, here.right);
    multiply(g, left, left);
    multiply(g, right, right);
    backward(block, here.left, right, true, at_leaf);
    backward(block, here.right, left, true, at_leaf);
  }
}

void KernelDriver::values(ConstSpan coefficients, ConstView a, ConstView b, View k) {
  for_each_block(coefficients, a, b,
                 [&](const Block& block) { forward(block, kernel_->root(), block.of(k)); });
}

void KernelDriver::add_gradient(ConstSpan coefficients, ConstView a, ConstView b, ConstView g,
                                Span by_coefficient) {
  for_each_block(coefficients, a, b, [&](const Block& block) {
    const auto at_leaf = [&](const Leaf& leaf, ConstView by_s, double by_variance,
                             double by_shape) {
      by_coefficient[leaf.variance()] += by_variance;
      by_coefficient[leaf.shape()] += by_shape;
      for (Index k = 0; k < std::ssize(leaf.columns); ++k) {
        leaf.type->metric.theta_gradient(block.axis(leaf, k), by_s, by_coefficient[leaf.weight(k)],
                                         by_coefficient[leaf.period(k)]);
      }
    };
    backward(block, kernel_->root(), block.of(g), false, at_leaf);
  });
}

void KernelDriver::add_b_gradient(ConstSpan coefficients, ConstView a, ConstView b, ConstView g,
                                  View by_b) {
  for_each_block(coefficients, a, b, [&](const Block& block) {
    const auto at_leaf = [&](const Leaf& leaf, ConstView by_s, double, double) {
      for (Index k = 0; k < std::ssize(leaf.columns); ++k) {
        leaf.type->metric.b_gradient(block.axis(leaf, k), by_s, &by_b(block.col, leaf.columns[k]));
      }
    };
    backward(block, kernel_->root(), block.of(g), false, at_leaf);
  });
}

void KernelDriver::diagonal(ConstSpan coefficients, ConstView a, Span k) {
  const Index distinct = kernel_->stationary() ? std::min<Index>(a.rows, 1) : a.rows;
  std::array<double, simd_width> column{};
  for (Index i = 0; i < distinct; ++i) {
    const Index below = i % simd_width;  // a vector starts at a multiple of simd_width
    values(coefficients, a.row_range(i - below, below + 1), a.row_range(i, 1),
           {column.data(), below + 1, 1, simd_width});
    k[i] = column.at(below);
  }
  std::fill(k.begin() + distinct, k.begin() + a.rows, column[0]);
}

}  // namespace kriga::impl
