/* kriga: Gaussian processes behind a C ABI.
 *
 * Errors.     A call returns KRIGA_OK, or another status and changes nothing. If `err` is not NULL,
 *             *err becomes NULL on success and otherwise an error, which the caller frees.
 * Points.     m points of d inputs are m contiguous rows of d doubles. Zero rows are legal. The
 *             library copies what it needs and keeps no pointer.
 * Outputs.    The caller allocates them, apart from the inputs. A NULL output is not computed.
 * Handles.    Each has a kriga_<noun>_free, which accepts NULL. They may be freed in any order, on
 *             any thread, and any number of threads may use one at once.
 * Names.      Letter case and spaces do not matter in names and formulas.
 * Units.      All values are in the caller's units.
 *
 * SPDX-License-Identifier: MIT
 */
#ifndef KRIGA_KRIGA_H
#define KRIGA_KRIGA_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using): this is C */

/* ---- Errors ---- */

typedef enum kriga_status {
  KRIGA_OK = 0,
  KRIGA_INVALID_ARGUMENT = 1, /* NULL, NaN, a wrong size, a value out of range */
  KRIGA_UNKNOWN_NAME = 2,     /* of a scope, an option or a report entry */
  KRIGA_INVALID_FORMULA = 3,
  KRIGA_OUT_OF_MEMORY = 4,
  /* Overflow, or a covariance of zero. The one failure that can leave outputs partly written. */
  KRIGA_NUMERICAL = 5,
  KRIGA_ABORTED = 6,      /* by a callback */
  KRIGA_INTERNAL = 7,     /* a fault in kriga */
  KRIGA_INVALID_FILE = 8, /* foreign, newer, truncated, altered or malformed */
  KRIGA_EXHAUSTED = 9     /* a study has too few new points left */
} kriga_status;

typedef struct kriga_error kriga_error;

/** The cause, and often the mend. Valid until the error is freed; never NULL. */
const char* kriga_error_message(const kriga_error* error);

/** Frees an error. */
void kriga_error_free(kriga_error* error);

/** The library's version, such as "1.0.0". */
const char* kriga_version(void);

/* ---- Options: docs/options.md lists them ---- */

typedef struct kriga_options kriga_options;

/** The default options of a scope: "gp" for a fit, "select", "study" or "bandit". */
kriga_status kriga_options_new(const char* scope, kriga_options** out, kriga_error** err);

/** Sets a formula, a choice, or a number written as text. A formula's syntax and names are checked
 *  here, and the rest when it meets the data. */
kriga_status kriga_options_set_string(kriga_options* options, const char* name, const char* value,
                                      kriga_error** err);

/** Sets a number. An integer option takes a whole one. */
kriga_status kriga_options_set_double(kriga_options* options, const char* name, double value,
                                      kriga_error** err);

/** Sets a number from an integer. */
kriga_status kriga_options_set_int(kriga_options* options, const char* name, int64_t value,
                                   kriga_error** err);

/** Sets a list of `count` numbers. An empty list restores the default. */
kriga_status kriga_options_set_doubles(kriga_options* options, const char* name,
                                       const double* values, int64_t count, kriga_error** err);

/** A Markdown table of the scope's options, with their ranges, defaults and meanings. Valid until
 *  the options are freed. */
kriga_status kriga_options_help(const kriga_options* options, const char** out, kriga_error** err);

/** Frees options. */
void kriga_options_free(kriga_options* options);

/* ---- Reports: docs/options.md lists their entries ---- */

typedef struct kriga_report kriga_report;

/** Reads a number, such as "log_evidence" or "matern52.lengthscale[0]". */
kriga_status kriga_report_get_double(const kriga_report* report, const char* name, double* out,
                                     kriga_error** err);

/** Reads a list, such as "theta". *count becomes its length. `values` may be NULL, to ask for that
 *  alone; otherwise `capacity` must be at least the length. */
kriga_status kriga_report_get_doubles(const kriga_report* report, const char* name, double* values,
                                      int64_t capacity, int64_t* count, kriga_error** err);

/** Reads text, such as "kernel". Valid until the report is freed. */
kriga_status kriga_report_get_string(const kriga_report* report, const char* name, const char** out,
                                     kriga_error** err);

/** The name of entry `index`, counted from 0, or NULL past the last. Valid until the report is
 *  freed. */
kriga_status kriga_report_name(const kriga_report* report, int64_t index, const char** out,
                               kriga_error** err);

/** Frees a report, but not the one that a progress callback receives. */
void kriga_report_free(kriga_report* report);

/* ---- Callbacks: they run on the calling thread alone, and are not kept ---- */

enum {
  KRIGA_CONTINUE = 0,
  KRIGA_STOP = 1, /* the call succeeds, with the best found so far */
  KRIGA_ABORT = 2 /* the call fails with KRIGA_ABORTED; so does any other value */
};

/** Called between evaluations. `so_far` is valid until it returns. */
typedef int32_t (*kriga_progress_fn)(const kriga_report* so_far, void* user);

/** A loss for BPO: writes loss[k], the loss of the value f[k] where the reading is y[k], for each k
 *  below `count`. Returns KRIGA_CONTINUE; anything else aborts. */
typedef int32_t (*kriga_loss_fn)(const double* f, const double* y, int64_t count, double* loss,
                                 void* user);

/** A penalty for BPO: writes h[k] = h(p[k], theta) for `count` densities at one `theta`, which has
 *  `size` entries in the order of the report's "theta_names". It must be finite at p = 0; elsewhere
 *  INFINITY forbids a density. Returns KRIGA_CONTINUE; anything else aborts. */
typedef int32_t (*kriga_penalty_fn)(const double* p, int64_t count, const double* theta,
                                    int64_t size, double* h, void* user);

/* ---- Data ---- */

typedef struct kriga_data kriga_data;

/** n readings y at the points x. `noise_variance` is NULL, or each reading's known noise variance,
 *  which adds to the likelihood's. All values must be finite, and x and y at most 1e100 in size.
 *  For a classifier, y holds labels: 0 and 1, or -1 and 1. */
kriga_status kriga_data_new(const double* x, int64_t n, int64_t d, const double* y,
                            const double* noise_variance, kriga_data** out, kriga_error** err);

/** Frees data. Models fitted to them stay valid. */
void kriga_data_free(kriga_data* data);

/* ---- Models ---- */

/** A Gaussian process given data. It never changes. "Latent" is the function f; "observed" is a new
 *  reading of it, which adds the likelihood's noise; a classifier (docs/classification.md) has
 *  probabilities in its place. Costs below are for n training points,
 *  and for each component of a mixture. */
typedef struct kriga_gp kriga_gp;

/** Learns the hyperparameters that the formulas leave free, and conditions on the data. `options`
 *  and `progress` may be NULL. Running out of evaluations is no error; the report says so.
 *  O(n^3) for each evaluation. */
kriga_status kriga_gp_fit(const kriga_data* data, const kriga_options* options,
                          kriga_progress_fn progress, void* user, kriga_gp** out,
                          kriga_error** err);

/** A fit by BPO (docs/bpo.md) in which `loss` replaces the option "bpo.loss", and `penalty` adds to
 *  the others. Either may be NULL. All three callbacks receive `user`. */
kriga_status kriga_gp_fit_custom(const kriga_data* data, const kriga_options* options,
                                 kriga_loss_fn loss, kriga_penalty_fn penalty,
                                 kriga_progress_fn progress, void* user, kriga_gp** out,
                                 kriga_error** err);

/** The number of readings, and of inputs. */
kriga_status kriga_gp_size(const kriga_gp* gp, int64_t* n, int64_t* d, kriga_error** err);

/** What the fit found: evidence, convergence, formulas, and each hyperparameter by name. */
kriga_status kriga_gp_report(const kriga_gp* gp, kriga_report** out, kriga_error** err);

/** Each hyperparameter's quantile at `level`, in (0, 1), under the learned distribution; for a
 * point estimate, its value. `count` is the length of the report's "theta". */
kriga_status kriga_gp_theta_quantile(const kriga_gp* gp, double level, double* theta, int64_t count,
                                     kriga_error** err);

/** The mean and variance of f at each of m points. Each mean is O(n) and each variance O(n^2). */
kriga_status kriga_gp_predict_latent(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                     double* mean, double* variance, kriga_error** err);

/** The same for a new reading: the variance includes the noise. */
kriga_status kriga_gp_predict_observed(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                       double* mean, double* variance, kriga_error** err);

/** The value that a new reading at each point falls below with probability `level`, in (0, 1). */
kriga_status kriga_gp_predict_quantile(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                       double level, double* observed, kriga_error** err);

/** The same for f. */
kriga_status kriga_gp_predict_latent_quantile(const kriga_gp* gp, const double* x, int64_t m,
                                              int64_t d, double level, double* latent,
                                              kriga_error** err);

/** A classifier's probability of the label 1 at each point. It is never exactly 0 or 1. */
kriga_status kriga_gp_predict_probability(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                          double* probability, kriga_error** err);

/** The latent mean and variance (m each) and their gradients in x (m rows of d each). */
kriga_status kriga_gp_predict_gradients(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                        double* mean, double* variance, double* mean_gradient,
                                        double* variance_gradient, kriga_error** err);

/** The mean (m) and the symmetric covariance (m rows of m) of f at the points together. */
kriga_status kriga_gp_predict_joint(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                    double* mean, double* covariance, kriga_error** err);

/** `count` joint draws of f at the points, as `count` rows of m. The same seed gives the same
 *  draws. O(m^3). */
kriga_status kriga_gp_sample_latent(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                    int64_t count, int64_t seed, double* samples,
                                    kriga_error** err);

/** The same draws, each value with its own noise added. */
kriga_status kriga_gp_sample_observed(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                      int64_t count, int64_t seed, double* samples,
                                      kriga_error** err);

/** The log predictive density of each new reading by itself. A reading's known noise variance adds
 *  to the likelihood's. For a classifier, the log probability of each label. */
kriga_status kriga_gp_log_density(const kriga_gp* gp, const kriga_data* data, double* per_point,
                                  kriga_error** err);

/** For each of the n training readings, its mean, variance (noise included) and log density given
 *  the others, with the hyperparameters held. A classifier's moments are those of f. O(n^3) in all.
 */
kriga_status kriga_gp_leave_one_out(const kriga_gp* gp, double* mean, double* variance,
                                    double* log_density, kriga_error** err);

/** The log evidence of the training data at any hyperparameters, and its gradient in them. `theta`
 *  and `gradient` have `count` entries: every hyperparameter, the fixed ones too, in the order of
 *  the report's "theta_names". O(n^3). */
kriga_status kriga_gp_log_evidence(const kriga_gp* gp, const double* theta, int64_t count,
                                   double* value, double* gradient, kriga_error** err);

/** The same for the sum of the leave-one-out log densities, in regression. */
kriga_status kriga_gp_leave_one_out_score(const kriga_gp* gp, const double* theta, int64_t count,
                                          double* value, double* gradient, kriga_error** err);

/** Frees a model. */
void kriga_gp_free(kriga_gp* gp);

/* ---- Live models: docs/live.md ---- */

/** A new model that has these readings too, with the hyperparameters and a mixture's weights held.
 *  O(n^2) for each reading; for a classifier, O(n^3) in all. */
kriga_status kriga_gp_condition(const kriga_gp* gp, const kriga_data* data, kriga_gp** out,
                                kriga_error** err);

/** The same, less the `count` readings whose numbers are in `remove`. Readings are numbered from 0,
 *  oldest first, so a window drops number 0. `add` may be NULL.
 *
 *  `spare` is NULL, or points to NULL or to a model that the caller gives up and no other thread is
 *  using. The new model takes its memory; it is freed, and *spare becomes NULL. It may be `gp`
 *  itself, which then goes only on success. Any other goes once the arguments have been accepted,
 *  even if memory then runs out or the numbers overflow. `spare` may equal `out`. */
kriga_status kriga_gp_update(const kriga_gp* gp, const kriga_data* add, const int64_t* remove,
                             int64_t count, kriga_gp** spare, kriga_gp** out, kriga_error** err);

/** Learns the hyperparameters again on the model's present readings, starting from its own. Those
 *  options that were set, such as "max_evaluations" or "max_seconds", replace the model's. A model
 *  that was fitted with a loss or a penalty needs it again; otherwise they may be NULL. */
kriga_status kriga_gp_refit(const kriga_gp* gp, const kriga_options* options, kriga_loss_fn loss,
                            kriga_penalty_fn penalty, kriga_progress_fn progress, void* user,
                            kriga_gp** out, kriga_error** err);

/** Writes the model in the format of docs/format.md. *size becomes its length in bytes. `buffer`
 * may be NULL, to ask for that alone; otherwise `capacity` must be at least the length. */
kriga_status kriga_gp_save(const kriga_gp* gp, void* buffer, int64_t capacity, int64_t* size,
                           kriga_error** err);

/** Reads a model that this or an earlier release saved, on any machine. Of `options`, which may be
 *  NULL, only "threads" is read. O(n^3). */
kriga_status kriga_gp_load(const void* buffer, int64_t size, const kriga_options* options,
                           kriga_gp** out, kriga_error** err);

/* ---- Experimental design: docs/design.md ---- */

/** Picks up to `count` of m candidates greedily, none twice, by the criterion in `options`, which
 *  are of the scope "select" or NULL. `indices` and `gains` have `count` entries, in the order of
 *  picking; a pick that was not made has index -1 and gain 0. `progress` is called after each pick.
 *  The caller frees *report. `progress` and each output may be NULL. */
kriga_status kriga_gp_select(const kriga_gp* gp, const double* candidates, int64_t m, int64_t d,
                             int64_t count, const kriga_options* options,
                             kriga_progress_fn progress, void* user, int64_t* indices,
                             double* gains, kriga_report** report, kriga_error** err);

/** The gain that each of m points would have as the first pick, if these were the candidates. It is
 *  not divided by any cost. */
kriga_status kriga_gp_score(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                            const kriga_options* options, double* gains, kriga_error** err);

/** The first n points of a scrambled Sobol sequence in the open unit cube. A longer design with the
 *  same seed begins with the same points. A power of two is the most even n. */
kriga_status kriga_design_sobol(int64_t n, int64_t d, int64_t seed, double* x, kriga_error** err);

/** n points in the unit cube, on which each input takes each value (i + 0.5)/n once, arranged so
 *  that the nearest two lie far apart. */
kriga_status kriga_design_latin_hypercube(int64_t n, int64_t d, int64_t seed, double* x,
                                          kriga_error** err);

/* ---- Spaces: docs/optimization.md ---- */

/** What a study may vary. A point has a double for each parameter, in the order of their adding. */
typedef struct kriga_space kriga_space;

/** A space with no parameters. */
kriga_status kriga_space_new(kriga_space** out, kriga_error** err);

/** A parameter that takes any value from `low` to `high`. */
kriga_status kriga_space_add_real(kriga_space* space, const char* name, double low, double high,
                                  kriga_error** err);

/** The same for positive values whose ratios matter, and not their differences. */
kriga_status kriga_space_add_log(kriga_space* space, const char* name, double low, double high,
                                 kriga_error** err);

/** A parameter that takes each integer from `low` to `high`, both included. */
kriga_status kriga_space_add_integer(kriga_space* space, const char* name, int64_t low,
                                     int64_t high, kriga_error** err);

/** A parameter that takes low, low + step, ... up to `high`. */
kriga_status kriga_space_add_stepped(kriga_space* space, const char* name, double low, double high,
                                     double step, kriga_error** err);

/** One of `count` choices that have no order, coded as 0 to count - 1. */
kriga_status kriga_space_add_categorical(kriga_space* space, const char* name, int64_t count,
                                         kriga_error** err);

/** Demands low <= sum of coefficients[j] x[j] <= high. An end may be infinite, and equal ends make
 * an equation. There is a coefficient for each parameter so far; later ones have 0. */
kriga_status kriga_space_add_constraint(kriga_space* space, const double* coefficients,
                                        int64_t count, double low, double high, kriga_error** err);

/** An outcome that each trial measures besides the objective, and that should lie from `low` to
 * `high`. An end may be infinite. */
kriga_status kriga_space_add_measured(kriga_space* space, const char* name, double low, double high,
                                      kriga_error** err);

/** Limits suggestions to these m points, less any outside the bounds or constraints. If there are
 * no parameters yet, each column becomes a real one. */
kriga_status kriga_space_set_pool(kriga_space* space, const double* candidates, int64_t m,
                                  int64_t d, kriga_error** err);

/** Frees a space. Studies of it stay valid. */
void kriga_space_free(kriga_space* space);

/* ---- Studies: docs/optimization.md ---- */

/** Optimization or active learning, by ask and tell. Trials are numbered from 0. Calls on one study
 * take turns. */
typedef struct kriga_study kriga_study;

/** `options` are of the scope "study", or NULL. */
kriga_status kriga_study_new(const kriga_space* space, const kriga_options* options,
                             kriga_study** out, kriga_error** err);

/** Suggests `count` new points, as rows of d in x, and makes them pending trials, whose numbers go
 * in `trials`. If fewer are left, it fails with KRIGA_EXHAUSTED. `progress` may be NULL, and is
 * called after each; if it stops the call, the rest have the number -1. */
kriga_status kriga_study_ask(kriga_study* study, int64_t count, int64_t d,
                             kriga_progress_fn progress, void* user, double* x, int64_t* trials,
                             kriga_error** err);

/** Makes pending trials of the caller's own points: old data, or replicates. They may lie outside
 * the bounds and constraints. */
kriga_status kriga_study_add(kriga_study* study, const double* x, int64_t count, int64_t d,
                             int64_t* trials, kriga_error** err);

/** The objective's value in a pending or withdrawn trial. */
kriga_status kriga_study_tell(kriga_study* study, int64_t trial, double value, kriga_error** err);

/** The same with `count` values: the objective, and then each measured outcome. `x` is NULL, or the
 * d settings that were really used. `noise_variance` is NULL, or the square of each value's error
 * bar, with 0 for unknown. */
kriga_status kriga_study_tell_all(kriga_study* study, int64_t trial, const double* x, int64_t d,
                                  const double* values, const double* noise_variance, int64_t count,
                                  kriga_error** err);

/** The trial was run and gave no reading. The search keeps away from where that happens. */
kriga_status kriga_study_fail(kriga_study* study, int64_t trial, kriga_error** err);

/** The trial was never run, or its result was wrong. It counts for nothing, unless it is told
 * again. */
kriga_status kriga_study_withdraw(kriga_study* study, int64_t trial, kriga_error** err);

/** The recommendation, the best reading, and the gain still to be expected. It costs about an ask.
 */
kriga_status kriga_study_report(const kriga_study* study, kriga_report** out, kriga_error** err);

/** The number of trials, in any state, and of parameters. */
kriga_status kriga_study_size(const kriga_study* study, int64_t* trials, int64_t* d,
                              kriga_error** err);

/** Every trial's state, point and values. */
kriga_status kriga_study_history(const kriga_study* study, kriga_report** out, kriga_error** err);

/** The quantile at `level`, in (0, 1), of an outcome's true value at each of m points. Outcome 0 is
 * the objective, and the measured ones follow. */
kriga_status kriga_study_predict(const kriga_study* study, int64_t outcome, const double* x,
                                 int64_t m, int64_t d, double level, double* quantiles,
                                 kriga_error** err);

/** An outcome's present model. Its inputs are logarithms for log-scaled parameters, and its y is
 * warped; kriga_study_predict undoes both. */
kriga_status kriga_study_model(const kriga_study* study, int64_t outcome, kriga_gp** out,
                               kriga_error** err);

/** As kriga_gp_save. Pending trials are kept. Another thread's call can lengthen the file after its
 * size was asked; where `capacity` is too small, *size still becomes the length. */
kriga_status kriga_study_save(const kriga_study* study, void* buffer, int64_t capacity,
                              int64_t* size, kriga_error** err);

/** As kriga_gp_load. On the same build and processor, it goes on to the same suggestions. */
kriga_status kriga_study_load(const void* buffer, int64_t size, const kriga_options* options,
                              kriga_study** out, kriga_error** err);

/** Frees a study. */
void kriga_study_free(kriga_study* study);

/** Writes *value = f(x), or a value that is not finite for a failure. It returns as a progress
 * callback does; after KRIGA_STOP that value is not used. */
typedef int32_t (*kriga_objective_fn)(const double* x, int64_t d, double* value, void* user);

/** A whole study of `budget` trials over a box of d real parameters. x and *value become its
 * recommendation, or NaN if every trial failed. */
kriga_status kriga_minimize(kriga_objective_fn objective, void* user, const double* low,
                            const double* high, int64_t d, int64_t budget,
                            const kriga_options* options, double* x, double* value,
                            kriga_error** err);

/* ---- Bandits: docs/bandits.md ---- */

/** Chooses among arms, round after round, for the most reward. Its time for a round and its memory
 * are bounded. Arms and tickets are numbered from 0. Calls on one bandit take turns. */
typedef struct kriga_bandit kriga_bandit;

/** `arms` has a row of d features for each of `count` arms. For independent arms d is 0, and `arms`
 * may be NULL. `options` are of the scope "bandit", or NULL. */
kriga_status kriga_bandit_new(const double* arms, int64_t count, int64_t d,
                              const kriga_options* options, kriga_bandit** out, kriga_error** err);

/** The arm to pull now, and a ticket for its reward. The first choice or log fixes `context_size`,
 * which may be 0. `allowed` is NULL, or has a byte for each arm, which is 0 to forbid it. */
kriga_status kriga_bandit_choose(kriga_bandit* bandit, const double* context, int64_t context_size,
                                 const uint8_t* allowed, int64_t* arm, int64_t* ticket,
                                 kriga_error** err);

/** The reward of a choice. Rewards may come late, in any order, or never. */
kriga_status kriga_bandit_reward(kriga_bandit* bandit, int64_t ticket, double reward,
                                 kriga_error** err);

/** A log of `count` earlier rounds, oldest first: an arm, a row of `context_size` and a reward for
 * each. */
kriga_status kriga_bandit_add(kriga_bandit* bandit, const int64_t* arms, const double* contexts,
                              int64_t context_size, const double* rewards, int64_t count,
                              kriga_error** err);

/** Each arm's mean reward in this context, its interval, its pulls and its probability of being
 * best. */
kriga_status kriga_bandit_report(const kriga_bandit* bandit, const double* context,
                                 int64_t context_size, kriga_report** out, kriga_error** err);

/** The number of arms. */
kriga_status kriga_bandit_size(const kriga_bandit* bandit, int64_t* count, kriga_error** err);

/** As kriga_study_save. Open tickets are kept. */
kriga_status kriga_bandit_save(const kriga_bandit* bandit, void* buffer, int64_t capacity,
                               int64_t* size, kriga_error** err);

/** As kriga_gp_load. On the same build and processor, it goes on to the same choices. */
kriga_status kriga_bandit_load(const void* buffer, int64_t size, const kriga_options* options,
                               kriga_bandit** out, kriga_error** err);

/** Frees a bandit. */
void kriga_bandit_free(kriga_bandit* bandit);

/* NOLINTEND(modernize-use-using) */

#ifdef __cplusplus
}
#endif

#endif /* KRIGA_KRIGA_H */
