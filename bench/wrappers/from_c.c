/* Prints the least seconds of a fit, a batch prediction and a one-point prediction, in C. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <kriga/kriga.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { n = 300, m = 10000, d = 3, few = 20, repeats = 1000 };
static double x[m * d];
static double y[n];
static double mean[m];
static double variance[m];
static kriga_options* options;
static kriga_gp* large;
static kriga_gp* small;

static kriga_gp* fitted(int64_t count) {
  kriga_data* data = NULL;
  kriga_gp* gp = NULL;
  if (kriga_data_new(x, count, d, y, NULL, &data, NULL) ||
      kriga_gp_fit(data, options, NULL, NULL, &gp, NULL))
    abort();
  kriga_data_free(data);
  return gp;
}

static void fit(void) { kriga_gp_free(fitted(n)); }
static void batch(void) { kriga_gp_predict_latent(large, x, m, d, mean, variance, NULL); }
static void points(void) {
  for (int i = 0; i < repeats; ++i) kriga_gp_predict_latent(small, x, 1, d, mean, variance, NULL);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double least(void (*work)(void)) {
  double best = HUGE_VAL;
  for (int i = 0; i < 20; ++i) {
    const double start = now();
    work();
    best = fmin(best, now() - start);
  }
  return best;
}

int main(void) {
  for (int64_t i = 0; i < (int64_t)m * d; ++i) x[i] = (double)(i * i % 1009) / 1009;
  for (int64_t i = 0; i < n; ++i) y[i] = x[d * i] * x[d * i + 1] + (double)(i % 7) / 70;
  if (kriga_options_new("gp", &options, NULL) ||
      kriga_options_set_string(options, "learn", "ml", NULL))
    abort();
  large = fitted(n);
  small = fitted(few);
  printf("%g ", least(fit));
  printf("%g ", least(batch));
  printf("%g\n", least(points) / repeats);
}
