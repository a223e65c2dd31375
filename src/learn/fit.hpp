// From data and options to a fitted model and its report.
#pragma once

#include "core/options.hpp"
#include "core/report.hpp"
#include "posterior/posterior.hpp"
#include "posterior/score.hpp"

namespace kriga::impl {

// The defaults of a scope, such as "gp".
Options default_options(std::string_view scope);

struct Fit {
  Posterior posterior;
  Report report;
};

Fit fit(std::shared_ptr<const Data> data, const Options& options, const Progress& progress);

// The score of the posterior's model and data at any θ, and its gradient unless that is empty.
double score_at(const Posterior& posterior, Score score, ConstSpan theta, Span gradient);

}  // namespace kriga::impl
