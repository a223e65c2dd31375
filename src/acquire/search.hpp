// The search of a domain for the best point that has not been tried.
#pragma once

#include <optional>

#include "acquire/acquisition.hpp"
#include "acquire/domain.hpp"

namespace kriga::impl {

struct Suggestion {
  Vector x;
  double value;
};

class SpaceSearch {
 public:
  // `leaders` are the best points so far, around which it looks more closely.
  SpaceSearch(const Domain& domain, std::span<const Vector> tried, std::span<const Vector> leaders,
              Random random, Index draws = 512);

  // A model's inputs at the first candidates: every new one that the domain lists, or else draws.
  [[nodiscard]] ConstView inputs() const { return inputs_.row_range(0, count_); }
  [[nodiscard]] std::vector<Vector> new_points() const;  // among them, each once and in order

  // The best few candidates are climbed from: by gradients along the continuous variables, and by
  // moves along the discrete ones. Nothing if no new point is found.
  [[nodiscard]] std::optional<Suggestion> maximize(const Acquisition& acquisition) const;

 private:
  struct Place {
    Vector s;
    double value;
  };

  void draw(Index draws, std::span<const Vector> leaders, Random& random);
  void perturb(Span s, Random& random) const;
  [[nodiscard]] double gap(ConstSpan place) const;
  [[nodiscard]] std::vector<Place> starts(ConstSpan values) const;
  bool take_best(const Acquisition& acquisition, std::vector<Vector> places, Place& best) const;
  void slide(const Acquisition& acquisition, Place& place) const;
  [[nodiscard]] std::vector<Vector> neighbours(const Vector& s) const;

  const Domain& domain_;
  std::vector<Vector> untried_;  // of the listed points
  Matrix tried_;                 // a column of s for each, as in places_
  Matrix places_;
  Matrix inputs_;
  Index count_ = 0;
};

}  // namespace kriga::impl
