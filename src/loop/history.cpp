#include "loop/history.hpp"

#include <cmath>

#include "core/error.hpp"

namespace kriga::impl {

using enum Trial::State;

std::vector<Vector> History::points(std::initializer_list<Trial::State> states) const {
  std::vector<Vector> found;
  for (const Trial& trial : trials_) {
    if (std::ranges::count(states, trial.state) > 0) found.push_back(trial.x);
  }
  return found;
}

void History::add(std::span<const Vector> points) {
  require(size() + std::ssize(points) <= most_trials, "a study has at most ", most_trials,
          " trials");
  std::vector<Trial> more;
  more.reserve(points.size());
  for (const Vector& x : points) more.push_back({x});
  trials_.insert(trials_.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
}

Trial& History::find(Index trial) {
  require(trial >= 0 && trial < size(), "trial ", trial, " is unknown; the study has ", size(),
          ", numbered from 0");
  return trials_[trial];
}

Trial& History::awaiting(Index trial) {
  Trial& found = find(trial);
  require(
      found.state == pending || found.state == withdrawn, "trial ", trial,
      " already has a result; withdraw it to correct it, or add its point again for a replicate");
  return found;
}

void History::tell(Index trial, const Space& space, ConstSpan x, ConstSpan values,
                   ConstSpan noises) {
  Trial& found = awaiting(trial);
  require(values.size() == space.measured().size() + 1, "trial ", trial, " needs ",
          space.measured().size() + 1,
          " values, the objective and then each measured constraint, not ", values.size());
  for (std::size_t k = 0; k < values.size(); ++k) {
    const std::string name = k == 0 ? "the value" : cat("'", space.measured()[k - 1].name, "'");
    require(std::abs(values[k]) <= largest_value, name, " of trial ", trial, " is ",
            std::isnan(values[k]) ? "NaN" : cat(values[k]), "; it must be at most ", largest_value,
            " in size. Mark a trial that gave no reading as failed");
    require(noises.empty() || (noises[k] >= 0 && noises[k] <= largest_value * largest_value),
            "noise_variance[", k, "] is ", noises.empty() ? 0 : noises[k],
            "; it must be finite and not negative");
  }
  if (!x.empty()) space.require_readable({x.data(), 1, std::ssize(x)});
  Trial next{x.empty() ? found.x : Vector(x.begin(), x.end()),
             told,
             {values.begin(), values.end()},
             {noises.begin(), noises.end()}};
  next.noises.resize(values.size());
  found = std::move(next);
  ++revision;
}

void History::fail(Index trial) {
  awaiting(trial).state = failed;
  ++revision;
}

void History::withdraw(Index trial) {
  Trial& found = find(trial);
  require(found.state != withdrawn, "trial ", trial, " is already withdrawn");
  if (found.state != pending) ++revision;
  found = {std::move(found.x), withdrawn};
}

}  // namespace kriga::impl
