// The options of a selection: their table, and what they ask for once they are checked against a
// model and its candidates.
#pragma once

#include "acquire/greedy.hpp"
#include "core/options.hpp"

namespace kriga::impl {

std::span<const Option> select_options();

// Refuses one that does not suit the model, or the other options.
const CriterionKind& criterion_for(const Model& model, bool mixture, const Options& options);

// It refers to the options' lists.
struct Request {
  Request(const Posterior& posterior, const Points& candidates, Index count,
          const Options& options);

  const CriterionKind& kind;
  Menu menu;
  Rules rules;
  double threshold;
  std::optional<double> noise = {};

  // Refuses a selection whose picks, with the planned points, would not fit in memory.
  void require_room(Index picks) const;
  [[nodiscard]] Index most_picks() const {
    return menu.planned + std::min(rules.count, menu.candidates);
  }

 private:
  void lay_out(const Points& candidates, const Options& options);

  Sizes sizes_;
};

}  // namespace kriga::impl
