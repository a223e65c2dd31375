#include "acquire/select.hpp"
#include "boundary.hpp"
#include "numerics/space_filling.hpp"

using namespace kriga::impl;

namespace {

template <class T>
void write(const std::vector<T>& made, Index count, T unmade, T* out) {
  if (out != nullptr) std::fill(std::ranges::copy(made, out).out, out + count, unmade);
}

}  // namespace

kriga_status kriga_gp_select(const kriga_gp* gp, const double* candidates, int64_t m, int64_t d,
                             int64_t count, const kriga_options* options,
                             kriga_progress_fn progress, void* user, int64_t* indices,
                             double* gains, kriga_report** report, kriga_error** err) {
  return guarded(err, [&] {
    const Posterior& posterior = posterior_for(gp, d);
    require_memory(static_cast<double>(count), "a selection of", count);
    Selection made = select(posterior, Points(candidates, m, d, "candidates"), count,
                            snapshot(options, "select"), adapt(progress, user));
    // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): guarded
    if (report != nullptr) *report = new kriga_report{std::move(made.report)};
    write<Index>(made.indices, count, -1, indices);
    write<double>(made.gains, count, 0, gains);
  });
}

kriga_status kriga_gp_score(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                            const kriga_options* options, double* gains, kriga_error** err) {
  return guarded(err, [&] {
    const Posterior& posterior = posterior_for(gp, d);
    score(posterior, Points(x, m, d), snapshot(options, "select"), gains);
  });
}

kriga_status kriga_design_sobol(int64_t n, int64_t d, int64_t seed, double* x, kriga_error** err) {
  return guarded(err, [&] { sobol(n, d, seed, x); });
}

kriga_status kriga_design_latin_hypercube(int64_t n, int64_t d, int64_t seed, double* x,
                                          kriga_error** err) {
  return guarded(err, [&] { latin_hypercube(n, d, seed, x); });
}
