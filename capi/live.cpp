// Models that change, and that outlive their process.
#include <utility>

#include "archive/gp.hpp"
#include "boundary.hpp"
#include "learn/refit.hpp"
#include "posterior/update.hpp"

using namespace kriga::impl;

namespace {

std::vector<Cholesky> factors_of(kriga_gp& gp) {
  std::vector<Cholesky> factors;
  factors.reserve(gp.fit.posterior.size());
  for (Component& component : gp.fit.posterior.components)
    factors.push_back(std::move(component.factor));
  return factors;
}

// The old factors are read while the new are written. So a model that gives itself up lends its
// leftovers, and stays whole until the update has succeeded.
kriga_gp* updated(const kriga_gp& gp, const Update& update, kriga_gp*& spare) {
  const bool itself = spare == &gp;
  std::vector<Cholesky> memory;
  if (itself) {
    memory = std::move(spare->leftover);
  } else if (spare != nullptr) {
    memory = factors_of(*std::unique_ptr<kriga_gp>(std::exchange(spare, nullptr)));
  }
  auto made = std::make_unique<kriga_gp>(Fit{update.apply(std::move(memory)), gp.fit.learning});
  if (itself) {
    made->leftover = factors_of(*spare);
    delete std::exchange(spare, nullptr);
  }
  return made.release();
}

}  // namespace

kriga_status kriga_gp_condition(const kriga_gp* gp, const kriga_data* data, kriga_gp** out,
                                kriga_error** err) {
  const kriga_status status = guarded(err, [&] { needed(data, "data"); });
  return status != KRIGA_OK ? status : kriga_gp_update(gp, data, nullptr, 0, nullptr, out, err);
}

kriga_status kriga_gp_update(const kriga_gp* gp, const kriga_data* add, const int64_t* remove,
                             int64_t count, kriga_gp** spare, kriga_gp** out, kriga_error** err) {
  return guarded(err, [&] {
    needed(out, "out");
    const Update update(fit_of(gp).posterior, add != nullptr ? add->values.get() : nullptr,
                        needed(remove, count, "remove"));
    kriga_gp* none = nullptr;
    *out = updated(*gp, update, spare != nullptr ? *spare : none);
  });
}

kriga_status kriga_gp_refit(const kriga_gp* gp, const kriga_options* options, kriga_loss_fn loss,
                            kriga_penalty_fn penalty, kriga_progress_fn progress, void* user,
                            kriga_gp** out, kriga_error** err) {
  return create(out, err, [&] {
    return kriga_gp{refit(fit_of(gp), snapshot(options, "gp"), adapt(loss, penalty, user),
                          adapt(progress, user))};
  });
}

kriga_status kriga_gp_save(const kriga_gp* gp, void* buffer, int64_t capacity, int64_t* size,
                           kriga_error** err) {
  return guarded(err, [&] { write_file(save(fit_of(gp)), buffer, capacity, size); });
}

kriga_status kriga_gp_load(const void* buffer, int64_t size, const kriga_options* options,
                           kriga_gp** out, kriga_error** err) {
  return create(out, err, [&] {
    return kriga_gp{load(file_in(buffer, size), thread_limit_of(snapshot(options, "gp")))};
  });
}
