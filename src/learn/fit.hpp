// From data and options to a fitted model.
#pragma once

#include "learn/options.hpp"
#include "posterior/posterior.hpp"

namespace kriga::impl {

// How θ was chosen. Conditioning on more data leaves it as it is.
struct Learning {
  Options options;
  Report record;  // what the learner found; record.hpp writes it
};

struct Fit {
  Posterior posterior;
  std::shared_ptr<const Learning> learning;
};

Fit fit(std::shared_ptr<const Data> data, const Options& options, const Callbacks& callbacks,
        const Progress& progress);

// The same for a model that is ready made. BPO or the search for a point starts from `earlier`.
Fit learn(const std::shared_ptr<const Model>& model, std::shared_ptr<const Data> data,
          const Options& options, const Callbacks& callbacks, const Earlier& earlier,
          const Progress& progress);
Earlier earlier_in(const Report& record);

}  // namespace kriga::impl
