// A space as a search sees it. A point has three forms:
//
//   x, the caller's;
//   u, a model's input, which is x but for the logarithm of a log-scaled variable;
//   s, a place in the unit cube, which is linear in u.
//
// The polytope's z is s too, except for a log-scaled variable that is in a constraint.
#pragma once

#include "acquire/polytope.hpp"

namespace kriga::impl {

class Domain {
 public:
  // Refuses a space in which it finds no valid point.
  explicit Domain(Space space);

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] Index size() const { return space_.size(); }
  [[nodiscard]] const std::vector<Slab>& slabs() const { return polytope_.box().slabs; }  // in z
  [[nodiscard]] double steps(Index j) const { return polytope_.steps(j); }
  [[nodiscard]] bool categorical(Index j) const {
    return space_.variables()[j].kind == Variable::Kind::categorical;
  }
  [[nodiscard]] bool continuous(Index j) const { return steps(j) == 0 && widths_[j] > 0; }

  // Every valid x, in order, if they are a pool or few; otherwise none.
  [[nodiscard]] const std::vector<Vector>& listed() const { return listed_; }

  [[nodiscard]] Vector place_of(ConstSpan x) const;
  [[nodiscard]] Vector point_at(ConstSpan s) const;
  [[nodiscard]] Matrix inputs_of(std::span<const Vector> points) const;  // a row for each
  void write_input(ConstSpan s, View row) const;
  [[nodiscard]] double width(Index j) const { return widths_[j]; }  // du/ds

  void to_z(Span s) const;
  void to_s(Span z) const;
  [[nodiscard]] double stretch(Index j, double s) const;  // dz/ds

  // Whether x is within the bounds and constraints. Equations may be missed by `leeway` of their
  // span.
  [[nodiscard]] bool contains(ConstSpan x, double leeway) const;

  // As the polytope's, but in s.
  [[nodiscard]] bool repair(Span s) const;
  [[nodiscard]] bool spread(Span s, Random& random) const;
  [[nodiscard]] Vector centre() const;

 private:
  [[nodiscard]] bool logged(Index j) const {
    return space_.variables()[j].kind == Variable::Kind::log;
  }
  [[nodiscard]] double input_at(Index j, double s) const;
  void list_pool();
  [[nodiscard]] bool list_grid();
  [[nodiscard]] bool has_a_point() const;

  Space space_;
  Polytope polytope_;
  Vector origins_;  // u at s = 0
  Vector widths_;
  std::vector<Index> bent_;  // where z is not s
  std::vector<Vector> listed_;
};

}  // namespace kriga::impl
