#include "acquire/greedy.hpp"

#include <bit>
#include <cmath>
#include <numeric>
#include <queue>

namespace kriga::impl {
namespace {

constexpr double never = -infinity;  // the rank of what may not be picked

void score_bands(Belief& belief, Criterion& criterion, std::span<const Index> bands, Span gains) {
  double flops =
      criterion.flops() * static_cast<double>(std::ssize(bands) * band_height * belief.size());
  for (const Index band : bands) flops += belief.flops_to_catch_up(band);
  const auto score = [&](Index task, int worker) {
    belief.catch_up(bands[task], worker);
    criterion.score(bands[task], band_of(gains, bands[task]));
  };
  belief.share_out(std::ssize(bands), flops, std::cref(score));
}

// To nine digits, so that rounding does not decide between candidates that tie. The first wins.
double rounded(double rank) {
  constexpr std::uint64_t unit = std::uint64_t{1} << 22U;
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(rank) + unit / 2) & ~(unit - 1));
}

// The most that `gains` can sum to, over `count` candidates whose costs are within `budget`. The
// count and the budget are each applied alone, and a share of a candidate may be bought.
double headroom(ConstSpan gains, const Rules& rules, Index count, double budget) {
  Vector best(std::min<Index>(count, std::ssize(gains)));
  std::ranges::partial_sort_copy(gains, best, std::ranges::greater());
  const double by_count = std::reduce(best.begin(), best.end());
  if (rules.costs.empty()) return by_count;
  std::vector<Index> order = indices_below(std::ssize(gains));
  std::ranges::sort(order, std::ranges::greater(),
                    [&](Index i) { return gains[i] / rules.costs[i]; });
  double by_cost = 0;
  for (const Index i : order) {
    by_cost += gains[i] * std::clamp(budget / rules.costs[i], 0.0, 1.0);
    budget -= rules.costs[i];
  }
  return std::min(by_count, by_cost);
}

class Greedy {
 public:
  Greedy(Belief& belief, Criterion& criterion, const Rules& rules)
      : belief_(belief),
        criterion_(criterion),
        rules_(rules),
        size_(belief.menu.candidates),
        gains_(score_all(belief, criterion)),
        first_gains_(gains_.begin(), gains_.begin() + size_),
        taken_(size_) {
    picks_.evaluations = size_;
    for (Index band = 0; band < belief.menu.candidate_bands(); ++band) enter(band);
  }

  Picks run(const std::function<bool(const Picks&)>& go_on) && {
    while (made() < rules_.count) {
      if (made() > 0) criterion_.prepare();
      const std::optional<Index> best = find_best();
      if (best) take(*best);
      if (best && go_on(picks_)) continue;
      picks_.ending = best ? "stopped" : obstacle();
      break;
    }
    if (rules_.bounded) picks_.bound = bound();
    return std::move(picks_);
  }

 private:
  // A band's best candidate, as of some number of picks.
  struct Leader {
    double rank;
    Index index;
    Index made;

    bool operator<(const Leader& other) const {
      return rank < other.rank || (rank == other.rank && index > other.index);
    }
  };

  [[nodiscard]] Index made() const { return std::ssize(picks_.indices); }
  [[nodiscard]] bool affordable(Index i) const {
    return picks_.cost + rules_.cost(i) <= rules_.budget * (1 + 1e-12);
  }

  // A loss is the worse for being dear.
  [[nodiscard]] double rank(Index i) const {
    if (taken_[i] != 0 || !affordable(i) || gains_[i] < rules_.least_gain) return never;
    const double cost = rules_.per_cost ? rules_.cost(i) : 1;
    return rounded(gains_[i] > 0 && cost != 1 ? gains_[i] / cost : gains_[i] * cost);
  }

  // A band with nothing to offer stays, below all others, in case its gains rise.
  void enter(Index band) {
    Leader leader{never, band * band_height, made()};
    for (Index i = leader.index; i < std::min((band + 1) * band_height, size_); ++i) {
      if (const double own = rank(i); own > leader.rank) leader = {own, i, made()};
    }
    leaders_.push(leader);
  }

  // Old leaders are scored again from the top down, in growing batches, until a new one leads.
  std::optional<Index> find_best() {
    const bool lazy = rules_.lazy && criterion_.diminishing();
    for (std::size_t scored = 0; !leaders_.empty() && leaders_.top().made < made();
         scored += stale_.size()) {
      const std::size_t batch = lazy ? 1 + scored / 4 : leaders_.size();
      for (stale_.clear();
           stale_.size() < batch && !leaders_.empty() && leaders_.top().made < made();
           leaders_.pop())
        stale_.push_back(leaders_.top().index / band_height);
      score_bands(belief_, criterion_, stale_, gains_);
      for (const Index band : stale_) {
        enter(band);
        picks_.evaluations += std::min(band_height, size_ - band * band_height);
      }
    }
    if (leaders_.empty() || leaders_.top().rank == never) return std::nullopt;
    return leaders_.top().index;
  }

  void take(Index i) {
    belief_.pick(i);
    taken_[i] = 1;
    picks_.indices.push_back(i);
    picks_.gains.push_back(gains_[i]);
    picks_.value += gains_[i];
    picks_.cost += rules_.cost(i);
  }

  [[nodiscard]] std::string_view obstacle() const {
    for (Index i = 0; i < size_; ++i) {
      if (taken_[i] == 0 && affordable(i)) return "min_gain";
    }
    return made() == size_ ? "exhausted" : "budget";
  }

  // Any set is worth at most the picks so far, plus its own points' gains after those picks; and
  // old gains are upper bounds. The rivals are the sets within the budget, or else those that are
  // no larger and no dearer than this one.
  [[nodiscard]] double bound() {
    const bool limited = std::isfinite(rules_.budget);
    const double budget = limited ? rules_.budget * (1 + 1e-12) : picks_.cost;
    const bool counted = rules_.costs.empty() && budget < static_cast<double>(rules_.count);
    const Index within = counted ? static_cast<Index>(budget) : std::min(rules_.count, size_);
    const Index count = limited ? within : made();
    for (const Index i : picks_.indices) gains_[i] = 0;
    double least =
        std::min(headroom(first_gains_, rules_, count, budget),
                 picks_.value + headroom(Span(gains_).first(size_), rules_, count, budget));
    double value = 0;
    for (std::size_t j = 0; rules_.costs.empty() && j < picks_.gains.size();
         value += picks_.gains[j++])
      least = std::min(least, value + static_cast<double>(count) * picks_.gains[j] * (1 + 2e-9));
    return std::max(least, picks_.value);
  }

  Belief& belief_;
  Criterion& criterion_;
  const Rules& rules_;
  Index size_;
  Vector gains_;  // as last scored
  Vector first_gains_;
  std::vector<char> taken_;
  std::priority_queue<Leader> leaders_;
  std::vector<Index> stale_;
  Picks picks_;
};

}  // namespace

Vector score_all(Belief& belief, Criterion& criterion) {
  std::vector<Index> bands = indices_below(belief.menu.candidate_bands());
  Vector gains(bands.size() * band_height);
  criterion.prepare();
  score_bands(belief, criterion, bands, gains);
  if (!std::ranges::all_of(gains, [](double gain) { return std::isfinite(gain); }))
    fail(Cause::numerical, "the criterion overflows; change the unit of y");
  return gains;
}

Picks pick_greedily(Belief& belief, Criterion& criterion, const Rules& rules,
                    const std::function<bool(const Picks&)>& go_on) {
  return Greedy(belief, criterion, rules).run(go_on);
}

}  // namespace kriga::impl
