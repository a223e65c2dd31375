#include "boundary.hpp"
#include "learn/record.hpp"
#include "learn/report.hpp"
#include "posterior/joint.hpp"
#include "posterior/leave_one_out.hpp"
#include "posterior/marginals.hpp"

using namespace kriga::impl;
using enum Quantity;

namespace {

const Posterior& posterior_of(const kriga_gp* gp) { return fit_of(gp).posterior; }

// Runs query(posterior, points, arguments...).
template <class Query, class... Arguments>
kriga_status at_points(const kriga_gp* gp, const double* x, Index m, Index d, kriga_error** err,
                       const Query& query, const Arguments&... arguments) {
  return guarded(err, [&] {
    const Posterior& posterior = posterior_for(gp, d);
    query(posterior, Points(x, m, d), arguments...);
  });
}

kriga_status at_theta(const kriga_gp* gp, Score score, const double* theta, Index count,
                      double* value, double* gradient, kriga_error** err) {
  return guarded(err, [&] {
    const ConstSpan values = needed(theta, count, "theta");
    const double result = score_at(posterior_of(gp), score, values,
                                   Span(gradient, gradient != nullptr ? values.size() : 0));
    if (value != nullptr) *value = result;
  });
}

}  // namespace

kriga_status kriga_data_new(const double* x, int64_t n, int64_t d, const double* y,
                            const double* noise_variance, kriga_data** out, kriga_error** err) {
  return create(out, err, [&] {
    return kriga_data{std::make_shared<const Data>(copy_data(x, n, d, y, noise_variance))};
  });
}

void kriga_data_free(kriga_data* data) { delete data; }

kriga_status kriga_gp_fit(const kriga_data* data, const kriga_options* options,
                          kriga_progress_fn progress, void* user, kriga_gp** out,
                          kriga_error** err) {
  return kriga_gp_fit_custom(data, options, nullptr, nullptr, progress, user, out, err);
}

kriga_status kriga_gp_fit_custom(const kriga_data* data, const kriga_options* options,
                                 kriga_loss_fn loss, kriga_penalty_fn penalty,
                                 kriga_progress_fn progress, void* user, kriga_gp** out,
                                 kriga_error** err) {
  return create(out, err, [&] {
    return kriga_gp{fit(needed(data, "data")->values, snapshot(options, "gp"),
                        adapt(loss, penalty, user), adapt(progress, user))};
  });
}

kriga_status kriga_gp_size(const kriga_gp* gp, int64_t* n, int64_t* d, kriga_error** err) {
  return guarded(err, [&] {
    const Data& data = *posterior_of(gp).data;
    if (n != nullptr) *n = data.size();
    if (d != nullptr) *d = data.dimension();
  });
}

kriga_status kriga_gp_report(const kriga_gp* gp, kriga_report** out, kriga_error** err) {
  return create(out, err, [&] { return kriga_report{report_on(fit_of(gp))}; });
}

kriga_status kriga_gp_theta_quantile(const kriga_gp* gp, double level, double* theta, int64_t count,
                                     kriga_error** err) {
  return guarded(err, [&] {
    const Vector values = theta_quantile(fit_of(gp), level);
    require(count == std::ssize(values), "count is ", count, ", but the model has ", values.size(),
            " hyperparameters");
    if (theta != nullptr) std::ranges::copy(values, theta);
  });
}

kriga_status kriga_gp_predict_latent(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                     double* mean, double* variance, kriga_error** err) {
  return at_points(gp, x, m, d, err, predict, latent, Moments{mean, variance});
}

kriga_status kriga_gp_predict_observed(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                       double* mean, double* variance, kriga_error** err) {
  return at_points(gp, x, m, d, err, predict, observed, Moments{mean, variance});
}

kriga_status kriga_gp_predict_quantile(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                       double level, double* observed, kriga_error** err) {
  return at_points(gp, x, m, d, err, predict_quantile, Quantity::observed, level, observed);
}

kriga_status kriga_gp_predict_latent_quantile(const kriga_gp* gp, const double* x, int64_t m,
                                              int64_t d, double level, double* latent,
                                              kriga_error** err) {
  return at_points(gp, x, m, d, err, predict_quantile, Quantity::latent, level, latent);
}

kriga_status kriga_gp_predict_probability(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                          double* probability, kriga_error** err) {
  return at_points(gp, x, m, d, err, predict_probability, probability);
}

kriga_status kriga_gp_predict_gradients(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                        double* mean, double* variance, double* mean_gradient,
                                        double* variance_gradient, kriga_error** err) {
  return at_points(gp, x, m, d, err, predict, latent,
                   Moments{mean, variance, mean_gradient, variance_gradient});
}

kriga_status kriga_gp_predict_joint(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                    double* mean, double* covariance, kriga_error** err) {
  return at_points(gp, x, m, d, err, predict_joint, mean, covariance);
}

kriga_status kriga_gp_sample_latent(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                    int64_t count, int64_t seed, double* samples,
                                    kriga_error** err) {
  return at_points(gp, x, m, d, err, sample, latent, count, seed, samples);
}

kriga_status kriga_gp_sample_observed(const kriga_gp* gp, const double* x, int64_t m, int64_t d,
                                      int64_t count, int64_t seed, double* samples,
                                      kriga_error** err) {
  return at_points(gp, x, m, d, err, sample, observed, count, seed, samples);
}

kriga_status kriga_gp_log_density(const kriga_gp* gp, const kriga_data* data, double* per_point,
                                  kriga_error** err) {
  return guarded(err,
                 [&] { log_density(posterior_of(gp), *needed(data, "data")->values, per_point); });
}

kriga_status kriga_gp_leave_one_out(const kriga_gp* gp, double* mean, double* variance,
                                    double* log_density, kriga_error** err) {
  return guarded(err, [&] { leave_one_out(posterior_of(gp), mean, variance, log_density); });
}

kriga_status kriga_gp_log_evidence(const kriga_gp* gp, const double* theta, int64_t count,
                                   double* value, double* gradient, kriga_error** err) {
  return at_theta(gp, Score::evidence, theta, count, value, gradient, err);
}

kriga_status kriga_gp_leave_one_out_score(const kriga_gp* gp, const double* theta, int64_t count,
                                          double* value, double* gradient, kriga_error** err) {
  return at_theta(gp, Score::leave_one_out, theta, count, value, gradient, err);
}

void kriga_gp_free(kriga_gp* gp) { delete gp; }
