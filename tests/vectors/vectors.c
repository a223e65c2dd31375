/* The shared vectors in C. Usage: vectors_c VECTORS FILE_TO_SAVE [FILE_TO_LOAD ...] */
#include <kriga/kriga.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char vectors[4096];
static char file[65536];
static double x[12];
static double y[6];
static double at[6];
static kriga_error* error;

static void require(int condition, const char* message) {
  if (condition) return;
  fprintf(stderr, "failed: %s\n", message);
  abort();
}

static void ok(kriga_status status) { require(status == KRIGA_OK, kriga_error_message(error)); }

static size_t read_file(const char* path, char* to, size_t capacity) {
  FILE* from = fopen(path, "rb");
  require(from != NULL, path);
  const size_t size = fread(to, 1, capacity - 1, from);
  fclose(from);
  return size;
}

static int read_vector(const char* name, double* values) {
  char key[32];
  snprintf(key, sizeof key, "\n%s ", name);
  char* next = strstr(vectors, key);
  require(next != NULL, name);
  int count = 0;
  for (next += strlen(key); *next != '\n'; ++count) values[count] = strtod(next, &next);
  return count;
}

static void expect(const char* name, const double* found) {
  double wanted[6];
  for (int i = read_vector(name, wanted); i-- > 0;)
    require(fabs(found[i] - wanted[i]) < 1e-7, name);
}

static kriga_options* options_with(const char* scope, const char* name, const char* value) {
  kriga_options* options = NULL;
  ok(kriga_options_new(scope, &options, &error));
  ok(kriga_options_set_string(options, "kernel", "se(variance = 1, lengthscale = [1, 2])", &error));
  ok(kriga_options_set_string(options, name, value, &error));
  return options;
}

static kriga_gp* fit(const double* readings, const char* name, const char* value) {
  kriga_options* options = options_with("gp", name, value);
  kriga_data* data = NULL;
  kriga_gp* gp = NULL;
  ok(kriga_data_new(x, 6, 2, readings, NULL, &data, &error));
  ok(kriga_gp_fit(data, options, NULL, NULL, &gp, &error));
  kriga_data_free(data);
  kriga_options_free(options);
  return gp;
}

static void expect_entry(const char* name, kriga_report* report, const char* entry) {
  double found[6] = {0};
  ok(kriga_report_get_doubles(report, entry, found, 6, NULL, &error));
  expect(name, found);
  kriga_report_free(report);
}

static void expect_regression(kriga_gp* gp) {
  double mean[6] = {0};
  double other[6] = {0};
  ok(kriga_gp_predict_latent(gp, at, 3, 2, mean, other, &error));
  expect("mean", mean);
  expect("variance", other);
  ok(kriga_gp_select(gp, at, 3, 2, 2, NULL, NULL, NULL, NULL, other, NULL, &error));
  expect("gains", other);
  kriga_gp_free(gp);
}

static void mixture_and_classifier(void) {
  double values[6] = {0};
  kriga_gp* gp = fit(y, "learn", "bpo");
  ok(kriga_gp_predict_quantile(gp, at, 3, 2, 0.9, values, &error));
  expect("quantile", values);
  kriga_gp_free(gp);
  read_vector("labels", values);
  gp = fit(values, "likelihood", "probit");
  ok(kriga_gp_predict_probability(gp, at, 3, 2, values, &error));
  expect("probability", values);
  kriga_gp_free(gp);
}

static void study_and_bandit(const char* noise) {
  kriga_space* space = NULL;
  kriga_study* study = NULL;
  kriga_report* report = NULL;
  double asked[6];
  ok(kriga_space_new(&space, &error));
  ok(kriga_space_add_real(space, "a", 0, 1, &error));
  ok(kriga_space_add_log(space, "b", 1, 9, &error));
  ok(kriga_study_new(space, NULL, &study, &error));
  ok(kriga_study_ask(study, 3, 2, NULL, NULL, asked, NULL, &error));
  for (int64_t i = 0; i < 3; ++i) ok(kriga_study_tell(study, i, asked[2 * i + 1], &error));
  ok(kriga_study_report(study, &report, &error));
  expect_entry("best", report, "best.x");
  kriga_study_free(study);
  kriga_space_free(space);

  const int64_t arms[] = {0, 1, 2, 3, 4, 5};
  kriga_options* options = options_with("bandit", "likelihood", noise);
  kriga_bandit* bandit = NULL;
  ok(kriga_bandit_new(x, 6, 2, options, &bandit, &error));
  ok(kriga_bandit_add(bandit, arms, NULL, 0, y, 6, &error));
  ok(kriga_bandit_report(bandit, NULL, 0, &report, &error));
  expect_entry("high", report, "high");
  kriga_bandit_free(bandit);
  kriga_options_free(options);
}

int main(int count, char** arguments) {
  const char* noise = "gaussian(noise_variance = 0.01)";
  require(count >= 3, "too few arguments");
  read_file(arguments[1], vectors, sizeof vectors);
  read_vector("x", x);
  read_vector("y", y);
  read_vector("at", at);
  kriga_gp* gp = fit(y, "likelihood", noise);
  int64_t size = 0;
  ok(kriga_gp_save(gp, file, sizeof file, &size, &error));
  FILE* to = fopen(arguments[2], "wb");
  require(to != NULL, arguments[2]);
  fwrite(file, 1, (size_t)size, to);
  require(fclose(to) == 0, arguments[2]);
  expect_regression(gp);
  for (int i = 3; i < count; ++i) {
    size = (int64_t)read_file(arguments[i], file, sizeof file);
    ok(kriga_gp_load(file, size, NULL, &gp, &error));
    expect_regression(gp);
  }
  mixture_and_classifier();
  study_and_bandit(noise);
  return 0;
}
