// A few nodes, with new weights, whose mixture predicts as the whole does.
#pragma once

#include "learn/bpo/nodes.hpp"

namespace kriga::impl {

struct Thinned {
  std::vector<Index> nodes;
  Vector weights;
};

// At most `most` nodes, in O(nodes · most + most⁴) time.
Thinned thin(const Nodes& nodes, ConstSpan weights, Index most);

}  // namespace kriga::impl
