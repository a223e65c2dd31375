// The posterior after readings are removed and added, with each θ and weight held.
#pragma once

#include "posterior/posterior.hpp"

namespace kriga::impl {

// A checked change. Making one touches no factor, so a refusal here costs and changes nothing.
class Update {
 public:
  // `added` may be null. The readings that stay keep their order, and the added ones follow.
  Update(const Posterior& before, const Data* added, std::span<const Index> removed);

  // O(n²) for each reading and component; a classifier sweeps again from its sites, in O(n³).
  // The new factors take the memory of `spare` where it fits.
  [[nodiscard]] Posterior apply(std::vector<Cholesky> spare) const;

 private:
  [[nodiscard]] Sites kept_sites(const Component& old) const;

  const Posterior& before_;
  std::vector<Index> removed_;  // both in increasing order
  std::vector<Index> kept_;
  std::shared_ptr<const Data> data_;
  std::shared_ptr<const Model> model_;
};

}  // namespace kriga::impl
