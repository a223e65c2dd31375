// A reading that is still to come is believed to be the model's mean (Ginsbourger et al. 2010). So
// the doubt around it falls, and the next choice goes elsewhere.
#pragma once

#include "posterior/marginals.hpp"
#include "posterior/update.hpp"

namespace kriga::impl {

// It fills in the y of `believed`. O(n²) for each.
inline Posterior believing(const Posterior& posterior, Data& believed) {
  believed.y.assign(believed.size(), 0);
  add_functional(
      posterior, believed.x, [](const NormalMixture& f, Span, Span) { return f.mean(); },
      believed.y);
  return Update(posterior, &believed, {}).apply({});
}

}  // namespace kriga::impl
