// A space as a search sees it. A point has three forms:
//
//   x, the caller's;
//   u, a model's input, which is x but for the logarithm on a log-scaled variable;
//   s, a place in the unit cube. It is linear in u, or in x where a constraint needs that.
#pragma once

#include "acquire/space.hpp"
#include "numerics/random.hpp"

namespace kriga::impl {

class Domain {
 public:
  // Refuses a space in which it finds no valid point.
  explicit Domain(Space space);

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] Index size() const { return space_.size(); }
  [[nodiscard]] const Box& cube() const { return cube_; }  // with the constraints, in s
  // Between a discrete variable's first and last value; 0 for a continuous one.
  [[nodiscard]] double steps(Index j) const { return steps_[j]; }
  [[nodiscard]] bool categorical(Index j) const {
    return space_.variables()[j].kind == Variable::Kind::categorical;
  }
  [[nodiscard]] bool continuous(Index j) const { return steps_[j] == 0 && cube_.high[j] > 0; }

  // Every valid x, in order, if they are a pool or a small grid; otherwise none.
  [[nodiscard]] const std::vector<Vector>& listed() const { return listed_; }

  [[nodiscard]] Vector place_of(ConstSpan x) const;
  [[nodiscard]] Vector point_at(ConstSpan s) const;
  [[nodiscard]] Matrix inputs_of(std::span<const Vector> points) const;  // a row for each
  void write_input(ConstSpan s, View row) const;
  [[nodiscard]] double slope(Index j, double u) const;  // du/ds

  [[nodiscard]] bool contains(ConstSpan x) const;  // within the bounds and constraints

  // Each makes s valid, or is false. The first moves it little; the second takes a point that is
  // uniform in the cube to one that is spread through the valid set.
  [[nodiscard]] bool repair(Span s) const;
  [[nodiscard]] bool spread(Span s, Random& random) const;
  [[nodiscard]] const Vector& centre() const { return centre_; }  // it may lie between levels

 private:
  [[nodiscard]] double value_at(Index j, double s) const;
  [[nodiscard]] Slab in_cube(const Slab& slab) const;
  void snap(Span s) const;
  [[nodiscard]] bool step_towards_slabs(Span s) const;
  void find_centre();
  void list_points();

  Space space_;
  Vector steps_;
  std::vector<char> by_log_;  // s is linear in log x
  Vector origins_;            // x, or its log, at s = 0
  Vector widths_;
  Box cube_;
  Vector centre_;
  std::vector<Vector> listed_;
};

}  // namespace kriga::impl
