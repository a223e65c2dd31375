#include "posterior/update.hpp"

#include "posterior/conditioning.hpp"
#include "posterior/exact.hpp"

namespace kriga::impl {
namespace {

std::vector<Index> sorted_rows(std::span<const Index> rows, Index n) {
  require(std::ssize(rows) <= n, "count is ", rows.size(), ", but the model has only ", n,
          " readings");
  for (std::size_t k = 0; k < rows.size(); ++k) {
    require(rows[k] >= 0 && rows[k] < n, "remove[", k, "] is ", rows[k], ", but the model has ", n,
            " readings, numbered from 0");
  }
  std::vector<Index> sorted(rows.begin(), rows.end());
  std::ranges::sort(sorted);
  const auto twin = std::ranges::adjacent_find(sorted);
  if (twin != sorted.end()) fail(Cause::invalid_argument, "remove names reading ", *twin, " twice");
  return sorted;
}

std::vector<Index> others(std::span<const Index> sorted, Index n) {
  std::vector<Index> rest;
  rest.reserve(n - sorted.size());
  for (Index i = 0, k = 0; i < n; ++i) {
    if (k < std::ssize(sorted) && sorted[k] == i) {
      ++k;
    } else {
      rest.push_back(i);
    }
  }
  return rest;
}

void require_alike(const Posterior& posterior, const Data& added) {
  posterior.require_dimension(added.dimension());
  const bool all_known = posterior.model->link() == nullptr && !posterior.model->noise_written() &&
                         posterior.components[0].noise_variance() == 0;
  require(
      !all_known || added.size() == 0 || !added.noise.empty(),
      "the model's noise is known point by point, so new readings need their noise_variance too");
}

}  // namespace

Update::Update(const Posterior& before, const Data* added, std::span<const Index> removed)
    : before_(before),
      removed_(sorted_rows(removed, before.data->size())),
      kept_(others(removed_, before.data->size())) {
  if (added != nullptr) require_alike(before, *added);
  require_components(std::ssize(kept_) + (added != nullptr ? added->size() : 0), before.size());
  Data labelled;
  if (added != nullptr && before.model->link() != nullptr) added = &(labelled = as_labels(*added));
  data_ = std::make_shared<const Data>(before.data->subset(kept_, added));
  model_ = std::make_shared<const Model>(before.model->with_mean_for(*data_));
}

Sites Update::kept_sites(const Component& old) const {
  Sites sites;
  sites.reserve(data_->size());
  for (const Index i : kept_) sites.push_back(old.sites[i]);
  return sites;
}

// A row costs more in an update than in a fresh factorisation, so large changes start afresh.
Posterior Update::apply(std::vector<Cholesky> spare) const {
  const Index n = data_->size();
  const Index added = n - std::ssize(kept_);
  const Index work = 30 * std::ssize(removed_) + 6 * added;  // in units of n²/3 flops
  const bool classifier = model_->link() != nullptr;
  const bool afresh = classifier || work > n + 100;
  const double flops = conditioning_flops(*model_, n) *
                       (afresh ? 1 : static_cast<double>(work + 30) / static_cast<double>(n + 1));
  Posterior after{model_, data_, {}, before_.weights, before_.thread_limit};
  spare.resize(before_.size());
  make_components(before_.size(), flops, after, [&](Index c, int thread_limit) {
    const Component& old = before_.components[c];
    if (classifier) return component_at(old.theta, after, thread_limit, kept_sites(old));
    ExactInference inference(*model_, *data_, thread_limit, std::move(spare[c]));
    if (afresh || !inference.try_update(old, kept_, removed_)) inference.condition(old.theta);
    return std::move(inference).component();
  });
  return after;
}

}  // namespace kriga::impl
