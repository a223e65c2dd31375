#include "learn/prior.hpp"

#include <cmath>
#include <utility>

#include "numerics/normal.hpp"

namespace kriga::impl {
namespace {

constexpr double common_sd = 1.2;
constexpr double tie_sd = 0.4;  // of one input's entry about the mean of all

LogCurve normal(double u, double sd) { return {-u * u / (2 * sd * sd), -u / (sd * sd)}; }

// Noisy labels often fit a huge variance nearly as well as a modest one, and separable labels need
// a huge one. So this is narrow in the middle, with a heavy tail.
LogCurve student(double u) { return {-2 * std::log1p(u * u / 4), -4 * u / (4 + u * u)}; }

}  // namespace

Prior::Prior(const Model& model) : centre_(model.parameters().start()) {
  const ParameterTable& parameters = model.parameters();
  const bool classifier = model.link() != nullptr;
  std::string_view last;
  for (Index i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (parameter.fixed() || parameter.limited || parameter.extent > 0) continue;
    if (parameter.scale_power != 0 && !classifier) continue;
    const auto name = std::string_view(parameter.name).substr(0, parameter.name.find('['));
    if (name != std::exchange(last, name)) groups_.push_back({parameter.scale_power != 0});
    groups_.back().entries.push_back(i);
    if (classifier) centre_[i] *= std::exp2(-parameter.finer);
  }
}

double Prior::log_density(ConstSpan theta, Span gradient) const {
  const auto u = [&](Index i) { return std::log(theta[i] / centre_[i]); };
  double sum = 0;
  for (const Group& group : groups_) {
    const auto size = static_cast<double>(group.entries.size());
    double mean = 0;
    for (const Index i : group.entries) mean += u(i) / size;
    const LogCurve common = group.is_variance ? student(mean) : normal(mean, common_sd);
    sum += common.value;
    for (const Index i : group.entries) {
      const LogCurve tie = normal(u(i) - mean, tie_sd);
      sum += tie.value;
      if (!gradient.empty()) gradient[i] += (tie.slope + common.slope / size) / theta[i];
    }
  }
  return sum;
}

}  // namespace kriga::impl
