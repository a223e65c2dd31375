// Experimental design: which of many candidates to read next.
#pragma once

#include "core/options.hpp"
#include "core/report.hpp"
#include "posterior/posterior.hpp"

namespace kriga::impl {

struct Selection {
  std::vector<Index> indices;
  Vector gains;
  Report report;
};

// Up to `count` picks.
Selection select(const Posterior& posterior, const Points& candidates, Index count,
                 const Options& options, const Progress& progress);

// The gain of each point, were it the first pick among these.
void score(const Posterior& posterior, const Points& x, const Options& options, double* gains);

}  // namespace kriga::impl
