#include "archive/study.hpp"

#include <cmath>
#include <numeric>

#include "loop/summary.hpp"
#include "loop/whole_study.hpp"
#include "space.hpp"

using namespace kriga::impl;

struct kriga_study {
  static constexpr std::string_view name = "study";
  Exclusive<Study> value;
};

namespace {

Points points_for(const Study& study, const double* x, Index m, Index d) {
  study.domain().space().require_dimension(d);
  return {x, m, d};
}

}  // namespace

kriga_status kriga_study_new(const kriga_space* space, const kriga_options* options,
                             kriga_study** out, kriga_error** err) {
  return create(out, err, [&] {
    Space copy = needed(space, "space")->value.with([](const Space& s) { return s; });
    return kriga_study{Exclusive(Study(std::move(copy), snapshot(options, "study")))};
  });
}

kriga_status kriga_study_ask(kriga_study* study, int64_t count, int64_t d,
                             kriga_progress_fn progress, void* user, double* x, int64_t* trials,
                             kriga_error** err) {
  return with(study, err, [&](Study& s) {
    s.domain().space().require_dimension(d);
    const Index first = s.history.size();
    const std::vector<Vector> points = s.ask(count, adapt(progress, user));
    for (Index i = 0; i < count; ++i) {
      const bool made = i < std::ssize(points);
      if (trials != nullptr) trials[i] = made ? first + i : -1;
      for (Index j = 0; x != nullptr && j < d; ++j)
        x[i * d + j] = made ? points[i][j] : std::nan("");
    }
  });
}

kriga_status kriga_study_add(kriga_study* study, const double* x, int64_t count, int64_t d,
                             int64_t* trials, kriga_error** err) {
  return with(study, err, [&](Study& s) {
    s.add(points_for(s, x, count, d));
    if (trials != nullptr) std::iota(trials, trials + count, s.history.size() - count);
  });
}

kriga_status kriga_study_tell(kriga_study* study, int64_t trial, double value, kriga_error** err) {
  return kriga_study_tell_all(study, trial, nullptr, 0, &value, nullptr, 1, err);
}

kriga_status kriga_study_tell_all(kriga_study* study, int64_t trial, const double* x, int64_t d,
                                  const double* values, const double* noise_variance, int64_t count,
                                  kriga_error** err) {
  return with(study, err, [&](Study& s) {
    const ConstSpan told = needed(values, count, "values");
    s.tell(trial, x != nullptr ? points_for(s, x, 1, d)[0] : ConstSpan(), told,
           {noise_variance, noise_variance != nullptr ? told.size() : 0});
  });
}

kriga_status kriga_study_fail(kriga_study* study, int64_t trial, kriga_error** err) {
  return with(study, err, [&](Study& s) { s.history.fail(trial); });
}

kriga_status kriga_study_withdraw(kriga_study* study, int64_t trial, kriga_error** err) {
  return with(study, err, [&](Study& s) { s.withdraw(trial); });
}

kriga_status kriga_study_report(const kriga_study* study, kriga_report** out, kriga_error** err) {
  return read(study, out, err, summary_of);
}

kriga_status kriga_study_size(const kriga_study* study, int64_t* trials, int64_t* d,
                              kriga_error** err) {
  return with(study, err, [&](const Study& s) {
    if (trials != nullptr) *trials = s.history.size();
    if (d != nullptr) *d = s.domain().size();
  });
}

kriga_status kriga_study_history(const kriga_study* study, kriga_report** out, kriga_error** err) {
  return read(study, out, err, history_of);
}

kriga_status kriga_study_predict(const kriga_study* study, int64_t outcome, const double* x,
                                 int64_t m, int64_t d, double level, double* quantiles,
                                 kriga_error** err) {
  return with(study, err, [&](Study& s) {
    predict_outcome(s, outcome, points_for(s, x, m, d), level, quantiles);
  });
}

kriga_status kriga_study_model(const kriga_study* study, int64_t outcome, kriga_gp** out,
                               kriga_error** err) {
  return read(study, out, err, [&](Study& s) { return model_of(s, outcome); });
}

kriga_status kriga_study_save(const kriga_study* study, void* buffer, int64_t capacity,
                              int64_t* size, kriga_error** err) {
  return with(study, err, [&](const Study& s) { write_file(save(s), buffer, capacity, size); });
}

kriga_status kriga_study_load(const void* buffer, int64_t size, const kriga_options* options,
                              kriga_study** out, kriga_error** err) {
  return create(out, err, [&] {
    return kriga_study{
        Exclusive(load_study(file_in(buffer, size), thread_limit_of(snapshot(options, "study"))))};
  });
}

void kriga_study_free(kriga_study* study) { delete study; }

kriga_status kriga_minimize(kriga_objective_fn objective, void* user, const double* low,
                            const double* high, int64_t d, int64_t budget,
                            const kriga_options* options, double* x, double* value,
                            kriga_error** err) {
  return guarded(err, [&] {
    const Report found =
        optimize_in_box(adapt(needed(objective, "objective"), user), needed(low, d, "low"),
                        needed(high, d, "high"), budget, snapshot(options, "study"));
    const Vector& best = found.list("recommendation.x");
    for (Index j = 0; x != nullptr && j < d; ++j) x[j] = best.empty() ? std::nan("") : best[j];
    if (value != nullptr) *value = found.number("recommendation.value");
  });
}
