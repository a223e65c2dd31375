#include "loop/whole_study.hpp"

#include <cmath>

#include "loop/summary.hpp"

namespace kriga::impl {

Report optimize_in_box(const std::function<std::optional<double>(ConstSpan)>& f, ConstSpan low,
                       ConstSpan high, Index budget, Options options) {
  require(budget >= 1 && budget <= most_trials, "budget is ", budget, "; it must be from 1 to ",
          most_trials);
  require(options.text("goal") != "explore", "goal = explore has no best point; use a study");
  Space space;
  for (std::size_t j = 0; j < low.size(); ++j)
    space.add(Variable{cat("x", j), Variable::Kind::real, low[j], high[j]});
  Study study(std::move(space), std::move(options));
  if (!study.domain().listed().empty()) budget = 1;  // the box is a point
  for (Index trial = 0; trial < budget; ++trial) {
    const std::optional<double> value = f(study.ask(1, {})[0]);
    if (!value) break;
    std::isfinite(*value) ? study.tell(trial, {}, {&*value, 1}, {}) : study.history.fail(trial);
  }
  return summary_of(study);
}

}  // namespace kriga::impl
