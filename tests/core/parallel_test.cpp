#include "core/parallel.hpp"

#include <sched.h>

#include <atomic>
#include <thread>

#include "support/support.hpp"

namespace kriga::test {
namespace {

TEST(Parallel, RunsEachTaskOnceWithTheCallerAsWorkerZero) {
  std::vector<std::atomic<int>> runs(1000);
  const auto caller = std::this_thread::get_id();
  impl::parallel_for(1000, 4, [&](Index i, int worker) {
    ++runs[i];
    EXPECT_EQ(worker == 0, std::this_thread::get_id() == caller);
  });
  for (const auto& count : runs) EXPECT_EQ(count, 1);
}

TEST(Parallel, ThrowsAWorkersExceptionOnTheCaller) {
  const auto task = [](Index i, int) { impl::require(i != 57, "task ", i); };
  EXPECT_EQ(message_of([&] { impl::parallel_for(100, 3, task); }), "task 57");
}

TEST(Parallel, SmallWorkStaysOnOneThread) {
  EXPECT_EQ(impl::threads_for(1e6, 8), 1);
  EXPECT_EQ(impl::threads_for(1e12, 8), 8);
}

TEST(Parallel, DefaultsToTheCoresThatMayBeUsed) {
  cpu_set_t all{};
  cpu_set_t one{};
  ASSERT_EQ(sched_getaffinity(0, sizeof all, &all), 0);
  EXPECT_EQ(impl::threads_for(1e15, 0), CPU_COUNT(&all));
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  EXPECT_EQ(impl::threads_for(1e15, 0), 1);
  sched_setaffinity(0, sizeof all, &all);
}

}  // namespace
}  // namespace kriga::test
