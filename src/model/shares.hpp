// How the variance of y is shared among the terms of a kernel, which sizes their starts and bounds.
#pragma once

#include <optional>

#include "model/mean.hpp"

namespace kriga::impl {

// The variance that a part of the formula is to explain; none if its variances stay at 1.
using Share = std::optional<double>;

struct Shares {
  std::vector<Share> by_term;
  bool one_scale = true;       // no product has its scale spread over several factors
  double detail_variance = 1;  // of y about the mean and the kernel's own trends
};

Shares share_variance(const Formula& formula, const Data& data, std::span<const InputScale> scales,
                      const Mean& mean);

// The mean of ‖x‖² over a term's columns.
double square_length(const Term& term, std::span<const InputScale> scales);

}  // namespace kriga::impl
