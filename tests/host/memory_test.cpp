// This program replaces malloc, to count allocations and to make them fail.
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <fstream>

#include "host/tour.hpp"

namespace {

std::atomic<long> requests = 0;
std::atomic<long> blocks = 0;  // in use
std::atomic<long> first_refused = LONG_MAX;
std::atomic<long> last_refused = LONG_MAX;

template <class Allocate>
void* counted(const Allocate& allocate) {
  const long request = requests++;
  void* block = request >= first_refused && request <= last_refused ? nullptr : allocate();
  if (block != nullptr) ++blocks;
  if (block == nullptr) errno = ENOMEM;
  return block;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
extern "C" {
void* __libc_malloc(size_t);
void* __libc_calloc(size_t, size_t);
void* __libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);
void __libc_free(void*);

void* malloc(size_t size) {
  return counted([=] { return __libc_malloc(size); });
}
void* calloc(size_t count, size_t size) {
  return counted([=] { return __libc_calloc(count, size); });
}
void* aligned_alloc(size_t alignment, size_t size) {
  return counted([=] { return __libc_memalign(alignment, size); });
}
void* realloc(void* old, size_t size) {
  void* block = counted([=] { return __libc_realloc(old, size); });
  if (block != nullptr && old != nullptr) --blocks;
  return block;
}
void free(void* block) {
  if (block != nullptr) --blocks;
  __libc_free(block);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)

namespace kriga::test {
namespace {

using Call = std::function<kriga_status(kriga_error**)>;

// Refuses each of a call's allocations in turn: that one alone, and then all from there on.
void starve(const char* name, const Call& call, long step = 1) {
  ASSERT_EQ(call(nullptr), KRIGA_OK) << name;  // fills any cache
  const long start = requests;
  call(nullptr);
  const long count = requests - start;
  long failures = 0;
  for (long k = 0; k < 2 * count; k += step) {
    const long before = blocks;
    kriga_error* error = nullptr;
    last_refused = k < count ? requests + k : LONG_MAX;
    first_refused = requests + k % count;
    const kriga_status status = call(&error);
    first_refused = LONG_MAX;
    kriga_error_free(error);
    const long leaked = blocks - before;
    ASSERT_EQ(leaked, 0) << name << " " << k;
    ASSERT_THAT(status, ::testing::AnyOf(KRIGA_OK, KRIGA_OUT_OF_MEMORY)) << name << " " << k;
    failures += status == KRIGA_OK ? 0 : 1;
  }
  EXPECT_GE(failures, count / step) << name;
}

// A call that makes a handle, which is freed at once.
template <class Handle, class Make, class... Arguments>
Call making(void (*release)(Handle*), Make make, Arguments... arguments) {
  return [=](kriga_error** error) {
    Handle* made = nullptr;
    const kriga_status status = make(arguments..., &made, error);
    release(made);
    return status;
  };
}

TEST(Memory, EachAllocationOfAFitMayFail) {
  const auto go_on = [](const kriga_report*, void*) -> std::int32_t { return KRIGA_CONTINUE; };
  const auto fit = [&](Index n, const char* learn, const char* kernel, int evaluations, long step) {
    const Data data = smooth_sample(n, 2, 1).data();
    Options options;
    options.set("learn", learn).set("kernel", kernel).set("max_evaluations", evaluations);
    options.set("mean", "linear").set("bpo.components", 2).set("threads", 2);
    starve(kernel,
           making(kriga_gp_free, kriga_gp_fit, data.handle(), options.handle(), +go_on, nullptr),
           step);
  };
  fit(42, "ml", "se * periodic[0] + linear", 6, 1);
  fit(10, "bpo", "se(isotropic)", 64, 3);
  fit(10, "bpo", "se", 260, 17);
  fit(300, "ml", "matern32", 1, 1);  // on two threads
}

TEST(Memory, EachAllocationOfTheOtherCallsMayFail) {
  const Sample sample = smooth_sample(42, 2, 1);
  const Data more = smooth_sample(2, 2, 2).data();
  Options options;
  const Gp model =
      Gp::fit(sample.data(),
              options.set("learn", "bpo").set("bpo.components", 2).set("max_evaluations", 20));
  const Vector before = queries(model, 1);
  const kriga_gp* gp = model.handle();
  const auto file = model.save();
  const Vector x = uniform(200, 3);
  const Vector theta{1, 1, 1, 0.1};
  const std::int64_t oldest = 0;
  Vector out(10'000);
  double* o = out.data();
  starve("data",
         making(kriga_data_free, kriga_data_new, sample.x.data(), 42, 2, sample.y.data(), nullptr));
  starve("options", making(kriga_options_free, kriga_options_new, "gp"));
  starve("report", making(kriga_report_free, kriga_gp_report, gp));
  starve("update", making(kriga_gp_free, kriga_gp_update, gp, more.handle(), &oldest, 1, nullptr));
  starve("refit",
         making(kriga_gp_free, kriga_gp_refit, gp, nullptr, nullptr, nullptr, nullptr, nullptr));
  starve("load", making(kriga_gp_free, kriga_gp_load, file.data(), std::ssize(file), nullptr));
  starve("save", [&](auto** e) { return kriga_gp_save(gp, nullptr, 0, nullptr, e); });
  starve("gradients", [&](auto** e) {
    return kriga_gp_predict_gradients(gp, x.data(), 98, 2, o, o + 100, o + 200, o + 400, e);
  });
  starve("joint",
         [&](auto** e) { return kriga_gp_predict_joint(gp, x.data(), 20, 2, nullptr, o, e); });
  starve("sample",
         [&](auto** e) { return kriga_gp_sample_latent(gp, x.data(), 20, 2, 5, 0, o, e); });
  starve("left out", [&](auto** e) { return kriga_gp_leave_one_out(gp, o, nullptr, nullptr, e); });
  starve("score", [&](auto** e) {
    return kriga_gp_leave_one_out_score(gp, theta.data(), 4, nullptr, o, e);
  });
  starve("quantile", [&](auto** e) { return kriga_gp_theta_quantile(gp, 0.5, o, 4, e); });
  EXPECT_TRUE(queries(model, 1) == before);
}

TEST(Memory, ARepeatedQueryAllocatesNothing) {
  for (const char* learn : {"ml", "bpo"}) {
    Options options;
    options.set("learn", learn)
        .set("kernel", "se * linear + rq")
        .set("mean", "linear")
        .set("max_evaluations", 50);
    const Gp gp = Gp::fit(smooth_sample(140, 2, 1).data(), options);
    const Vector x = uniform(20, 2);
    Vector out(60);
    const auto query = [&](Index m) {
      return kriga_gp_predict_gradients(gp.handle(), x.data(), m, 2, out.data(), &out[10], &out[20],
                                        &out[40], nullptr);
    };
    query(1);
    (void)gp.predict_latent({x, 2});
    const long before = requests;
    const std::array statuses{
        query(1), query(10), query(3),
        kriga_gp_predict_quantile(gp.handle(), x.data(), 1, 2, 0.9, out.data(), nullptr)};
    const long made = requests - before;
    EXPECT_EQ(made, 0);
    EXPECT_THAT(statuses, ::testing::Each(KRIGA_OK));
  }
}

// Exits with the status of a fit that has so many MiB of address space to spare.
[[noreturn]] void fit_under_a_cap(const Data& data, std::size_t spare) {
  Options options;
  options.set("max_evaluations", 2).set("ml.starts", 1).set("threads", 4);
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  const rlimit cap{pages * getpagesize() + (spare << 20U), RLIM_INFINITY};
  setrlimit(RLIMIT_AS, &cap);
  alarm(20);
  _exit(making(kriga_gp_free, kriga_gp_fit, data.handle(), options.handle(), nullptr,
               nullptr)(nullptr));
}

TEST(Memory, AnAddressSpaceCapGivesAStatusAndNeverAHang) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");  // a new process, with no buffer mapped yet
  const Data data = smooth_sample(1500, 2, 1).data();
  const auto either = [](int status) { return status == 0 || status == KRIGA_OUT_OF_MEMORY << 8U; };
  EXPECT_EXIT(fit_under_a_cap(data, 4), ::testing::ExitedWithCode(KRIGA_OUT_OF_MEMORY), "^$");
  EXPECT_EXIT(fit_under_a_cap(data, 100), ::testing::ExitedWithCode(KRIGA_OUT_OF_MEMORY), "^$");
  for (std::size_t spare = 130; spare < 700; spare += 37) {
    EXPECT_EXIT(fit_under_a_cap(data, spare), either, "^$") << spare;
  }
  EXPECT_EXIT(fit_under_a_cap(data, 700), ::testing::ExitedWithCode(KRIGA_OK), "^$");
}

}  // namespace
}  // namespace kriga::test
