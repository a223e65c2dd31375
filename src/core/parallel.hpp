// All the threading of the library. No thread outlives the call that started it.
#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "core/memory.hpp"

namespace kriga::impl {

// The threads worth starting for `flops` of work, given the caller's limit (0: the cores that the
// process may use).
int threads_for(double flops, int limit);

// Runs task(index, worker) for each index in [0, count), on workers 0 to threads − 1. Worker 0 is
// the calling thread. Indices are handed out in increasing order, so a task may wait for an
// earlier one. The first exception stops the hand-out and is thrown again here.
void parallel_for(Index count, int threads, const std::function<void(Index, int)>& task);

// Tasks that wait for one another's progress, which is counted along some tracks.
class Wavefront {
 public:
  explicit Wavefront(Index tracks) : reached_(tracks) {}

  // As parallel_for. A task that returns false, or throws, fails the whole and ends every wait.
  bool run(Index count, int threads, const std::function<bool(Index, int)>& task);

  void advance(Index track) { ++reached_[track]; }
  [[nodiscard]] bool await(Index track, Index steps) const;  // false after a failure

 private:
  std::vector<std::atomic<Index>> reached_;
  std::atomic<bool> failed_ = false;
};

}  // namespace kriga::impl
