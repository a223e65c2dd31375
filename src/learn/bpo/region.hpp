// The box of hyperparameters that BPO spreads its density over, and the measure on it.
#pragma once

#include "model/parameters.hpp"

namespace kriga::impl {

class Region {
 public:
  // An axis for each free parameter: the caller's range, or else the default for n points.
  Region(const ParameterTable& parameters, Index n);

  // A period's risk is a comb of narrow wells, which no nodes would find. This confines each
  // period to the well that holds `theta`'s: those with a range of the caller's only if `all`.
  void confine_periods(ConstSpan theta, bool all);
  static bool confines(const Parameter& parameter, bool all) {
    return parameter.extent > 0 && !parameter.fixed() && (all || !parameter.limited);
  }

  struct Axis {
    Index parameter;
    Interval range;
    bool uniform;  // in the parameter, and not in its logarithm

    [[nodiscard]] double length() const;
    [[nodiscard]] double at(double place) const;  // 0 and 1 are the ends
  };
  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] Index dimension() const { return std::ssize(axes_); }
  [[nodiscard]] double log_volume() const;
  [[nodiscard]] Vector theta(ConstSpan place) const;
  [[nodiscard]] Vector place(ConstSpan theta) const;  // the nearest within the box

 private:
  const ParameterTable& parameters_;
  Vector fixed_;
  std::vector<Axis> axes_;
};

}  // namespace kriga::impl
