/* Loads the library, fits, and unloads it, again and again. This host has a BLAS of its own, which
 * must never be called. No thread, mapping or fork handler may stay behind. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include <dlfcn.h>
#include <kriga/kriga.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void cblas_dgemm(void) { abort(); }
void cblas_dgemv(void) { abort(); }
void dpotrf_(void) { abort(); }
void blas_memory_alloc(void) { abort(); }

static void expect(int holds, const char* what) {
  if (holds) return;
  (void)fprintf(stderr, "failed: %s\n", what);
  exit(1);
}

static long process_status(const char* field) {
  char line[256];
  long value = -1;
  FILE* file = fopen("/proc/self/status", "r");
  expect(file != NULL, "opening /proc/self/status");
  while (fgets(line, sizeof line, file)) {
    if (strncmp(line, field, strlen(field)) == 0) value = strtol(line + strlen(field), NULL, 10);
  }
  (void)fclose(file);
  return value;
}

/* The function of this name, in `library`. */
#define LOADED(name) (__extension__(__typeof__(&(name))) dlsym(library, #name))

static double prediction(void* library) {
  enum { count = 50 };
  double x[count];
  double y[count];
  for (int i = 0; i < count; ++i) y[i] = (x[i] = i) * i + i % 3;
  kriga_data* data = NULL;
  kriga_gp* gp = NULL;
  double mean = 0;
  expect(!LOADED(kriga_data_new)(x, count, 1, y, NULL, &data, NULL) &&
             !LOADED(kriga_gp_fit)(data, NULL, NULL, NULL, &gp, NULL) &&
             !LOADED(kriga_gp_predict_latent)(gp, &x[20], 1, 1, &mean, NULL, NULL),
         "a fit");
  LOADED(kriga_gp_free)(gp);
  LOADED(kriga_data_free)(data);
  return mean;
}

int main(int argc, char** argv) {
  expect(argc == 2, "usage: plugin_host LIBRARY");
  double first = 0;
  long settled = 0;
  for (int round = 0; round < 30; ++round) {
    for (int i = 0; i < 1000000 && process_status("Threads:") > 1; ++i) { /* joined, and leaving */
    }
    void* library = dlopen(argv[1], RTLD_NOW | RTLD_GLOBAL);
    expect(library != NULL && process_status("Threads:") == 1, "loading starts no thread");
    const double mean = prediction(library);
    if (round == 0) first = mean;
    expect(mean == first && mean > 399 && mean < 403, "the same right answer each time");
    expect(dlclose(library) == 0 && dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL, "unloading");
    if (round == 4) settled = process_status("VmSize:");
  }
  expect(process_status("VmSize:") < settled + 100000, "no buffer of 128 MiB stays mapped");
  int status = -1;
  if (fork() == 0) _exit(0);
  expect(wait(&status) > 0 && status == 0, "a fork after unloading");
  return 0;
}
