#include "core/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cmath>

#include "core/error.hpp"

namespace kriga::impl {

namespace {

// Set at load: a function's static could be caught half made by a fork.
const auto installed = static_cast<double>(sysconf(_SC_PHYS_PAGES) * getpagesize());

}  // namespace

Storage allocate(Index count) {
  constexpr std::size_t cache_line = 64;
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  const std::size_t bytes = count * sizeof(double);
  const bool huge = bytes >= huge_page;
  const std::size_t alignment = huge ? huge_page : cache_line;
  // An aligned request does not fit the hole that its twin left, so glibc's heap would creep up.
  std::size_t room = bytes + alignment;
  void* const block = ::operator new(room);
  void* data = block;
  Storage storage(static_cast<double*>(std::align(alignment, bytes, data, room)), {block});
  // Faulting a factor in by small pages costs as much as filling it.
  if (huge) madvise(storage.get(), bytes, MADV_HUGEPAGE);
  return storage;
}

void require_memory(double doubles, std::string_view job, Index points) {
  const double bytes = doubles * sizeof(double);
  if (bytes <= installed) return;
  const auto gigabytes = [](double size) { return std::round(size / 1e8) / 10; };
  fail(Cause::out_of_memory, job, " ", points, " points needs ", gigabytes(bytes),
       " GB of memory, and this machine has ", gigabytes(installed), " GB; use fewer points");
}

}  // namespace kriga::impl
