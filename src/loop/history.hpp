// A study's trials, numbered from 0. Each change is checked first, and is then whole.
#pragma once

#include "acquire/space.hpp"

namespace kriga::impl {

struct Trial {
  enum class State { pending = 0, told = 1, failed = 2, withdrawn = 3 };

  Vector x;
  State state = State::pending;
  Vector values = {};  // once told: the objective, then each measured constraint
  Vector noises = {};  // their known variances; 0 where unknown
};

class History {
 public:
  [[nodiscard]] const std::vector<Trial>& trials() const { return trials_; }
  [[nodiscard]] Index size() const { return std::ssize(trials_); }
  [[nodiscard]] Index count(Trial::State state) const {
    return std::ranges::count(trials_, state, &Trial::state);
  }
  [[nodiscard]] std::vector<Vector> points(std::initializer_list<Trial::State> states) const;

  // The results that have ever been given or taken back.
  Index revision = 0;

  void add(std::span<const Vector> points);  // as pending trials
  // An empty x keeps the trial's own, and empty noises are unknown.
  void tell(Index trial, const Space& space, ConstSpan x, ConstSpan values, ConstSpan noises);
  void fail(Index trial);
  void withdraw(Index trial);

 private:
  Trial& find(Index trial);
  Trial& awaiting(Index trial);

  std::vector<Trial> trials_;
};

inline constexpr Index most_trials = 100'000;

}  // namespace kriga::impl
