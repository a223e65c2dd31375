// What a study's models expect of each point, once the trials in hand are taken into account.
//
// A pending or failed trial is believed to have read each model's mean. That belief lives here
// alone, and never enters the history.
#pragma once

#include "acquire/merit.hpp"
#include "acquire/search.hpp"
#include "loop/history.hpp"
#include "loop/surrogate.hpp"

namespace kriga::impl {

// The objective's, each measured constraint's, and, once a trial has failed, that of success.
using Surrogates = std::vector<std::shared_ptr<const Surrogate>>;

class Outlook {
 public:
  // Of the told trials, in their order.
  Outlook(const Domain& domain, const History& history, const Surrogates& surrogates, double sign);

  // Only a point that `may_win` can become the incumbent.
  void believe(std::span<const Vector> points, bool may_win);

  [[nodiscard]] const Posterior& objective() const { return *posteriors_[0]; }
  // The readings that are within the space and read as feasible, from the best mean down.
  [[nodiscard]] std::vector<Index> ranking() const;
  [[nodiscard]] const Vector& point(Index reading) const { return points_[reading]; }
  [[nodiscard]] std::vector<Vector> leaders() const;

  // The log probability that a trial succeeds and meets the measured constraints.
  [[nodiscard]] Acquisition feasibility(double caution = 1) const;
  // That, times the criterion. While nothing is feasible, it alone.
  [[nodiscard]] Acquisition acquisition(std::string_view criterion, double confidence,
                                        ConstView candidates, Index seed) const;
  [[nodiscard]] std::optional<Suggestion> suggest(const SpaceSearch& search,
                                                  std::string_view criterion, double confidence,
                                                  Index seed) const;

 private:
  [[nodiscard]] Functional log_success() const;
  void doubt(std::span<const Vector> points);
  [[nodiscard]] Interval limits(std::size_t k) const;  // of a measured constraint's warped value
  [[nodiscard]] double fitted(Index reading, Index c) const;
  [[nodiscard]] Incumbent incumbent(std::span<const Index> ranked) const;

  const Domain& domain_;
  const Surrogates& surrogates_;
  double sign_;
  double caution_;
  std::vector<std::shared_ptr<const Posterior>>
      posteriors_;  // of the objective and the constraints
  std::shared_ptr<const Posterior> success_;
  bool waiting_ = false;  // for some pending trial
  std::vector<Vector> points_;
  std::vector<char> eligible_;
};

}  // namespace kriga::impl
