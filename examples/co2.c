/* Forecasts the CO2 record of Mauna Loa with the kernel of Rasmussen and Williams, section 5.4.3.
 *
 *   co2 RECORD.csv FORECAST.dat
 *
 * The record has a header, then "year,ppm" on each line. The last years are held out to test the
 * forecast, which co2.gnuplot draws. */
#include <kriga/kriga.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { most_rows = 5000, held_out_years = 5, further_years = 10, steps = 2000 };

/* The long rise, seasons that change slowly, irregular years, and weather. */
static const char kernel[] =
    "se(lengthscale in [20, 500]) + se(lengthscale in [20, 500]) * periodic(period = 1)"
    " + rq(lengthscale in [0.5, 5]) + se(lengthscale in [0.05, 0.5])";

typedef struct {
  double year[most_rows];
  double ppm[most_rows];
  int count;
} series;

static kriga_error* error;

static void check(kriga_status status) {
  if (status == KRIGA_OK) return;
  fprintf(stderr, "co2: %s\n", kriga_error_message(error));
  exit(EXIT_FAILURE);
}

static void require(int condition, const char* path, int line, const char* complaint) {
  if (condition) return;
  fprintf(stderr, line > 0 ? "co2: %s, line %d: " : "co2: %s: ", path, line);
  fprintf(stderr, "%s\n", complaint);
  exit(EXIT_FAILURE);
}

static int parse_row(const char* text, double* year, double* ppm) {
  char extra = 0;
  return sscanf(text, "%lf ,%lf %c", year, ppm, &extra) == 2 && isfinite(*year) && isfinite(*ppm);
}

static void read_record(const char* path, series* record) {
  FILE* file = fopen(path, "r");
  require(file != NULL, path, 0, "cannot be read");
  char text[256];
  for (int line = 1; fgets(text, sizeof text, file) != NULL; ++line) {
    const int i = record->count;
    if (text[strspn(text, " \t\r\n")] == '\0') continue;
    require(i < most_rows, path, line, "more than 5000 rows");
    if (!parse_row(text, &record->year[i], &record->ppm[i])) {
      require(line == 1, path, line, "expected year,ppm: two numbers with decimal points");
      continue; /* the header */
    }
    require(i == 0 || record->year[i] >= record->year[i - 1], path, line, "the years go backwards");
    ++record->count;
  }
  fclose(file);
  require(record->count > 0, path, 0, "expected a header, then year,ppm on each line");
}

static double number(const kriga_report* report, const char* name) {
  double value = 0;
  check(kriga_report_get_double(report, name, &value, &error));
  return value;
}

static const char* text(const kriga_report* report, const char* name) {
  const char* value = NULL;
  check(kriga_report_get_string(report, name, &value, &error));
  return value;
}

static int32_t show_progress(const kriga_report* so_far, void* calls) {
  if ((*(int*)calls)++ % 25 == 0) {
    printf("  %4.0f evaluations, log evidence %9.2f on %.0f points\n",
           number(so_far, "evaluations"), number(so_far, "log_evidence"), number(so_far, "n"));
  }
  return KRIGA_CONTINUE;
}

static kriga_gp* fit(const series* record, int count) {
  kriga_data* data = NULL;
  kriga_options* options = NULL;
  kriga_gp* gp = NULL;
  int calls = 0;
  check(kriga_data_new(record->year, count, 1, record->ppm, NULL, &data, &error));
  check(kriga_options_new("gp", &options, &error));
  check(kriga_options_set_string(options, "kernel", kernel, &error));
  check(kriga_gp_fit(data, options, show_progress, &calls, &gp, &error));
  kriga_options_free(options);
  kriga_data_free(data);
  return gp;
}

static void show_model(const kriga_gp* gp) {
  kriga_report* report = NULL;
  check(kriga_gp_report(gp, &report, &error));
  printf("\nkernel: %s\nlikelihood: %s\n", text(report, "kernel"), text(report, "likelihood"));
  printf("log evidence %.2f after %.0f evaluations (%s)\n", number(report, "log_evidence"),
         number(report, "evaluations"), text(report, "ending"));
  kriga_report_free(report);
}

typedef struct {
  double mean;
  double low; /* the 95% band */
  double high;
} band;

static band forecast(const kriga_gp* gp, double year) {
  band result;
  check(kriga_gp_predict_observed(gp, &year, 1, 1, &result.mean, NULL, &error));
  check(kriga_gp_predict_quantile(gp, &year, 1, 1, 0.025, &result.low, &error));
  check(kriga_gp_predict_quantile(gp, &year, 1, 1, 0.975, &result.high, &error));
  return result;
}

static void show_error(const kriga_gp* gp, const series* record, int first) {
  double squares = 0;
  int covered = 0;
  for (int i = first; i < record->count; ++i) {
    const band at = forecast(gp, record->year[i]);
    squares += pow(record->ppm[i] - at.mean, 2);
    covered += at.low <= record->ppm[i] && record->ppm[i] <= at.high;
  }
  const int count = record->count - first;
  printf("held-out years: RMSE %.2f ppm; %d of %d readings lie in the 95%% band\n",
         sqrt(squares / count), covered, count);
}

/* Three blocks for gnuplot: the fitted readings, the held-out ones, and the forecast. */
static void write_forecast(const char* path, const kriga_gp* gp, const series* record, int fitted) {
  FILE* file = fopen(path, "w");
  require(file != NULL, path, 0, "cannot be written");
  for (int i = 0; i < record->count; ++i) {
    fprintf(file, "%s%f %f\n", i == fitted ? "\n\n" : "", record->year[i], record->ppm[i]);
  }
  fputs("\n\n", file);
  const double span = record->year[record->count - 1] + further_years - record->year[0];
  for (int i = 0; i <= steps; ++i) {
    const double year = record->year[0] + span * i / steps;
    const band at = forecast(gp, year);
    fprintf(file, "%f %f %f %f\n", year, at.mean, at.low, at.high);
  }
  require(fclose(file) == 0, path, 0, "cannot be written");
}

int main(int argc, char** argv) {
  static series record;
  require(argc == 3, "usage", 0, "co2 RECORD.csv FORECAST.dat");
  read_record(argv[1], &record);
  int fitted = 0;
  while (record.year[fitted] < floor(record.year[record.count - 1]) + 1 - held_out_years) ++fitted;
  require(fitted > 0, argv[1], 0, "the record must be longer than the five held-out years");

  printf("Fitting %d readings and holding out %d\n", fitted, record.count - fitted);
  kriga_gp* gp = fit(&record, fitted);
  show_model(gp);
  show_error(gp, &record, fitted);
  write_forecast(argv[2], gp, &record, fitted);
  kriga_gp_free(gp);
  return EXIT_SUCCESS;
}
