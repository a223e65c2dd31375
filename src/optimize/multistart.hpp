// Local searches from several starts, until they agree on the best minimum.
#pragma once

#include <vector>

#include "optimize/local.hpp"

namespace kriga::impl {

struct Effort {
  Index first;  // searches in the first round
  Index most;
  double agreement;  // minima this close in value count as one
};

// Distinct minima, the best first; none if no search found a finite value.
using Minima = std::vector<Minimum>;

// Runs search(index, worker) in rounds, until all agree or the best has been found often enough.
// The rounds do not depend on `threads`, so neither does the result.
Minima multistart(const std::function<Minimum(Index, int)>& search, const Effort& effort,
                  int threads);

}  // namespace kriga::impl
