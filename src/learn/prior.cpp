#include "learn/prior.hpp"

#include <cmath>
#include <utility>

namespace kriga::impl {
namespace {

constexpr double variance_sd = 5;
constexpr double other_sd = 2;
constexpr double tie_sd = 0.4;  // of one input's entry about the mean of all

}  // namespace

Prior::Prior(const ParameterTable& parameters) : centre_(parameters.start()) {
  std::string_view last;
  for (Index i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    if (parameter.fixed() || parameter.limited || parameter.extent > 0 || parameter.is_noise)
      continue;
    const auto name = std::string_view(parameter.name).substr(0, parameter.name.find('['));
    if (name != std::exchange(last, name)) {
      groups_.emplace_back();
      sds_.push_back(parameter.scale_power != 0 ? variance_sd : other_sd);
    }
    groups_.back().push_back(i);
  }
}

double Prior::log_density(ConstSpan theta, Span gradient) const {
  constexpr double tie = 1 / (tie_sd * tie_sd);
  const auto u = [&](Index i) { return std::log(theta[i] / centre_[i]); };
  double sum = 0;
  for (std::size_t g = 0; g < groups_.size(); ++g) {
    const auto size = static_cast<double>(groups_[g].size());
    const double hold = 1 / (sds_[g] * sds_[g]);
    double mean = 0;
    for (const Index i : groups_[g]) mean += u(i) / size;
    sum -= hold * mean * mean / 2;
    for (const Index i : groups_[g]) {
      sum -= tie * std::pow(u(i) - mean, 2) / 2;
      if (!gradient.empty()) gradient[i] -= (tie * (u(i) - mean) + hold * mean / size) / theta[i];
    }
  }
  return sum;
}

}  // namespace kriga::impl
