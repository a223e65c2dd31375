#include "core/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <exception>
#include <thread>
#include <vector>

namespace kriga::impl {
namespace {

int usable_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return std::max(CPU_COUNT(&cores), 1);
}

// Threads started meanwhile inherit the mask, so the host's signal handlers never run on them.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all{};
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;

 private:
  sigset_t before_{};
};

}  // namespace

int threads_for(double flops, int limit) {
  constexpr double flops_per_thread = 4e6;  // a few times the cost of starting one
  const double worthwhile = flops / flops_per_thread;
  if (worthwhile < 2) return 1;
  return static_cast<int>(std::min<double>(worthwhile, limit > 0 ? limit : usable_cores()));
}

void parallel_for(Index count, int threads, const std::function<void(Index, int)>& task) {
  if (threads == 1) {
    for (Index i = 0; i < count; ++i) task(i, 0);
    return;
  }
  std::atomic<Index> next = 0;
  std::atomic_flag failed;
  std::exception_ptr failure;
  const auto work = [&](int worker) {
    try {
      for (Index i = next++; i < count; i = next++) task(i, worker);
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  };
  std::vector<std::jthread> helpers;
  try {
    for (int worker = 1; worker < std::min<Index>(threads, count); ++worker) {
      const SignalsBlocked quiet;
      helpers.emplace_back(work, worker);
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
    // The threads that did start do all the work.
  }
  work(0);
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

bool Wavefront::run(Index count, int threads, const std::function<bool(Index, int)>& task) {
  parallel_for(count, threads, [&](Index index, int worker) {
    try {
      if (!failed_ && !task(index, worker)) failed_ = true;
    } catch (...) {
      failed_ = true;
      throw;
    }
  });
  return !failed_;
}

bool Wavefront::await(Index track, Index steps) const {
  while (reached_[track] < steps && !failed_) std::this_thread::yield();
  return !failed_;
}

}  // namespace kriga::impl
