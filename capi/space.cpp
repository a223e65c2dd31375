#include "space.hpp"

using namespace kriga::impl;
using Kind = Variable::Kind;

namespace {

kriga_status add_variable(kriga_space* space, const char* name, Kind kind, double low, double high,
                          double step, kriga_error** err) {
  return with(space, err,
              [&](Space& s) { s.add(Variable{needed(name, "name"), kind, low, high, step}); });
}

}  // namespace

kriga_status kriga_space_new(kriga_space** out, kriga_error** err) {
  return create(out, err, [] { return kriga_space{Exclusive(Space())}; });
}

kriga_status kriga_space_add_real(kriga_space* space, const char* name, double low, double high,
                                  kriga_error** err) {
  return add_variable(space, name, Kind::real, low, high, 0, err);
}

kriga_status kriga_space_add_log(kriga_space* space, const char* name, double low, double high,
                                 kriga_error** err) {
  return add_variable(space, name, Kind::log, low, high, 0, err);
}

kriga_status kriga_space_add_integer(kriga_space* space, const char* name, int64_t low,
                                     int64_t high, kriga_error** err) {
  return add_variable(space, name, Kind::stepped, static_cast<double>(low),
                      static_cast<double>(high), 1, err);
}

kriga_status kriga_space_add_stepped(kriga_space* space, const char* name, double low, double high,
                                     double step, kriga_error** err) {
  return add_variable(space, name, Kind::stepped, low, high, step, err);
}

kriga_status kriga_space_add_categorical(kriga_space* space, const char* name, int64_t count,
                                         kriga_error** err) {
  return add_variable(space, name, Kind::categorical, 0, static_cast<double>(count) - 1, 1, err);
}

kriga_status kriga_space_add_constraint(kriga_space* space, const double* coefficients,
                                        int64_t count, double low, double high, kriga_error** err) {
  return with(space, err, [&](Space& s) {
    s.require_dimension(count);
    const ConstSpan a = needed(coefficients, count, "coefficients");
    s.constrain({{a.begin(), a.end()}, low, high});
  });
}

kriga_status kriga_space_add_measured(kriga_space* space, const char* name, double low, double high,
                                      kriga_error** err) {
  return with(space, err, [&](Space& s) { s.add(Measured{needed(name, "name"), low, high}); });
}

kriga_status kriga_space_set_pool(kriga_space* space, const double* candidates, int64_t m,
                                  int64_t d, kriga_error** err) {
  return with(space, err, [&](Space& s) { s.set_pool({candidates, m, d, "candidates"}); });
}

void kriga_space_free(kriga_space* space) { delete space; }
