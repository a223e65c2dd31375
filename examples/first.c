#include <kriga/kriga.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  const double x[] = {0, 1, 2, 3, 4, 5, 6};
  const double y[] = {0.00, 0.84, 0.91, 0.14, -0.76, -0.96, -0.28};
  const double at = 2.5;
  double mean = 0;
  double variance = 0;
  kriga_data* data = NULL;
  kriga_gp* gp = NULL;
  kriga_error* error = NULL;
  const int failed = kriga_data_new(x, 7, 1, y, NULL, &data, &error) ||
                     kriga_gp_fit(data, NULL, NULL, NULL, &gp, &error) ||
                     kriga_gp_predict_latent(gp, &at, 1, 1, &mean, &variance, &error);
  if (failed) fprintf(stderr, "%s\n", kriga_error_message(error));
  if (!failed) printf("f(2.5) = %.2f +- %.2f\n", mean, sqrt(variance));
  kriga_error_free(error);
  kriga_gp_free(gp);
  kriga_data_free(data);
  return failed;
}
