#include <kriga/kriga.h>
#include <math.h>
#include <stdio.h>

static int32_t valley(const double* x, int64_t d, double* value, void* user) {
  (void)d, (void)user;
  *value = pow(1 - x[0], 2) + 5 * pow(x[1] - x[0] * x[0], 2);
  return KRIGA_CONTINUE;
}

int main(void) {
  const double low[] = {-2, -1};
  const double high[] = {2, 3};
  double x[2];
  if (kriga_minimize(valley, NULL, low, high, 2, 40, NULL, x, NULL, NULL)) return 1;
  printf("The least is near (%.1f, %.1f)\n", x[0], x[1]);
}
