// Optimization and active learning, by ask and tell. docs/optimization.md has the method.
#pragma once

#include "loop/outlook.hpp"

namespace kriga::impl {

// An ask is a function of the space, the options, the history and the lessons, and it alone adds
// to the lessons. So neither saving nor reading alters later suggestions.
class Study {
 public:
  Study(Space space, Options options);

  History history;
  std::vector<Lesson> lessons;  // one for each of the surrogates that there may be

  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] bool explores() const { return options_.text("goal") == "explore"; }
  [[nodiscard]] double sign() const { return options_.text("goal") == "maximize" ? -1 : 1; }
  [[nodiscard]] const Modeller& modeller(std::size_t k) const { return modellers_[k]; }

  // New pending trials: `count`, unless `progress` stops it.
  std::vector<Vector> ask(Index count, const Progress& progress);
  void add(const Points& x);  // the caller's own, as pending trials
  void tell(Index trial, ConstSpan x, ConstSpan values, ConstSpan noises);
  void withdraw(Index trial);

  const Surrogates& surrogates();
  // The next suggestion's criterion is not always expected improvement, but this one's is.
  [[nodiscard]] std::optional<Suggestion> most_promising(const Outlook& outlook) const;

 private:
  using Found = std::function<bool(Vector)>;  // takes a suggestion, and says whether to go on

  [[nodiscard]] Data readings(std::size_t k) const;
  [[nodiscard]] Index starting(Index count) const;
  [[nodiscard]] Random stream(Index trial) const {
    return {options_.get<Index>("seed"), Purpose::trial, trial};
  }
  [[nodiscard]] std::optional<Vector> scattered(std::span<const Vector> tried, Index trial) const;
  [[nodiscard]] Options selection_options() const;
  void optimize(const std::vector<Vector>& tried, Index first, const Found& found);
  void explore(const std::vector<Vector>& tried, Index first, Index count, const Found& found);

  Domain domain_;
  Options options_;
  std::vector<Modeller> modellers_;  // one for each lesson
  Surrogates surrogates_;
  Index modelled_ = -1;  // the revision that they are of
};

}  // namespace kriga::impl
