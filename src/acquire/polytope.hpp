// The part of the unit cube that meets a space's linear constraints, with some variables on steps.
// Its coordinates z are linear in the caller's x.
#pragma once

#include "acquire/space.hpp"
#include "numerics/random.hpp"

namespace kriga::impl {

class Polytope {
 public:
  // Refuses constraints that have no solution between the bounds.
  explicit Polytope(const Space& space);

  // The cube spans a height of 1 in each slab.
  [[nodiscard]] const Box& box() const { return box_; }
  // Between a discrete variable's first and last value; 0 for a continuous one.
  [[nodiscard]] double steps(Index j) const { return steps_[j]; }
  [[nodiscard]] const Vector& centre() const { return centre_; }  // it may lie between steps

  [[nodiscard]] bool meets(ConstSpan z) const;  // the constraints, but for rounding
  [[nodiscard]] bool nearly_meets(ConstSpan z, double leeway) const;  // for equations

  // Each makes z valid, or is false. The first moves it little. The second is for a random z, and
  // keeps such points from piling up on the boundary.
  [[nodiscard]] bool repair(Span z) const;
  [[nodiscard]] bool spread(Span z, Random& random) const;

 private:
  void add(const Slab& slab, std::span<const Variable> variables, ConstSpan widths);
  void survey();
  void snap(Span z) const;
  [[nodiscard]] bool step_towards_slabs(Span z) const;

  Box box_;
  Vector steps_;
  Vector centre_;
  Box hull_;  // of the corners that were found
  double tolerance_ = 1e-13;
};

}  // namespace kriga::impl
