// A Gaussian-process bandit, in bounded time and memory. docs/bandits.md has the method.
#pragma once

#include "loop/bandit/rewards.hpp"
#include "loop/bandit/teacher.hpp"
#include "loop/bandit/tickets.hpp"

namespace kriga::impl {

// What a bandit has been told, and what it has made of that.
struct Experience {
  static constexpr Index unset = -1;

  Rewards rewards;
  BanditLesson lesson = {};
  Index context_size = unset;  // until the first choice or log
  double time = 0;             // in rounds, which are choices and rows of logs

  [[nodiscard]] Cells cells() const { return rewards.pooled(time, lesson.noise); }
};

// Rewards pay for learning, and choices never do. Reading a bandit alters no later choice.
class Bandit {
 public:
  Bandit(Arms arms, Options options);

  struct Choice {
    Index arm;
    Index ticket;
  };
  Choice choose(const double* given, Index context_size, const std::uint8_t* mask);
  void reward(Index ticket, double value);
  // Old rounds, oldest first. `contexts` has a row of `context_size` for each.
  void add(std::span<const Index> arms, const double* contexts, Index context_size,
           ConstSpan rewards);

  [[nodiscard]] Report report(const double* given, Index context_size) const;

  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Teacher& teacher() const { return teacher_; }
  [[nodiscard]] const Arms& arms() const { return teacher_.arms(); }

  [[nodiscard]] Index most_cells(Index context_size) const;

  Experience experience;
  Tickets tickets;
  Vector pulls;
  std::optional<ArmBelief> belief;  // while it is in step with the experience

 private:
  static bool wants_thompson(const Options& options, const Arms& arms);
  void require_context_size(Index size) const;
  [[nodiscard]] ConstSpan checked_context(const double* context, Index size) const;
  void require_reward(double value, std::string_view name) const;
  [[nodiscard]] Forecast forecast(ConstSpan context) const;
  [[nodiscard]] bool keeps_belief(Index context_size) const;
  [[nodiscard]] Vector confidence(std::span<const Index> allowed) const;
  [[nodiscard]] Index best_of(std::span<const Index> allowed, ConstSpan context);
  void learn(Experience& next) const;
  void thin(Experience& next) const;

  Options options_;
  Teacher teacher_;
  // Those of the options that each round reads.
  Index seed_ = options_.get<Index>("seed");
  bool thompson_ = wants_thompson(options_, arms());
  bool theoretical_ = options_.text("schedule") == "theoretical";
  double confidence_ = options_.real_or("confidence", -1);
  double half_life_ = options_.real_or("half_life", infinity);
  Index cells_ = options_.get<Index>("cells");
};

}  // namespace kriga::impl
