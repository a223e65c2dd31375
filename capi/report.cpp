#include "boundary.hpp"

using namespace kriga::impl;

namespace {

const Report& entries(const kriga_report* report) { return needed(report, "report")->entries; }

}  // namespace

kriga_status kriga_report_get_double(const kriga_report* report, const char* name, double* out,
                                     kriga_error** err) {
  return guarded(err, [&] { *needed(out, "out") = entries(report).number(needed(name, "name")); });
}

kriga_status kriga_report_get_doubles(const kriga_report* report, const char* name, double* values,
                                      int64_t capacity, int64_t* count, kriga_error** err) {
  return guarded(err, [&] {
    const Vector& list = entries(report).list(needed(name, "name"));
    if (values != nullptr) {
      require(capacity >= std::ssize(list), "capacity is ", capacity, ", but '", name, "' has ",
              list.size(), " entries");
      std::ranges::copy(list, values);
    }
    if (count != nullptr) *count = std::ssize(list);
  });
}

kriga_status kriga_report_get_string(const kriga_report* report, const char* name, const char** out,
                                     kriga_error** err) {
  return guarded(err,
                 [&] { *needed(out, "out") = entries(report).text(needed(name, "name")).c_str(); });
}

kriga_status kriga_report_name(const kriga_report* report, int64_t index, const char** out,
                               kriga_error** err) {
  return guarded(err, [&] {
    const auto& all = entries(report).entries();
    require(index >= 0, "index is ", index, "; it must not be negative");
    *needed(out, "out") = index < std::ssize(all) ? all[index].name.c_str() : nullptr;
  });
}

void kriga_report_free(kriga_report* report) { delete report; }
