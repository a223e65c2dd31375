// Aligned storage, and the check that a job fits before it starts.
#pragma once

#include <cstdint>
#include <memory>
#include <new>
#include <string_view>

namespace kriga::impl {

using Index = std::int64_t;

struct AlignedDelete {
  void* block = nullptr;  // which the data lie in
  void operator()(double* /*data*/) const { ::operator delete(block); }
};
using Storage = std::unique_ptr<double, AlignedDelete>;

// `count` doubles, not initialised, starting on a cache line.
Storage allocate(Index count);

// Refuses a job on `points` points whose doubles outnumber the machine's memory. The count is a
// double so that the products that form it cannot overflow.
void require_memory(double doubles, std::string_view job, Index points);

}  // namespace kriga::impl
