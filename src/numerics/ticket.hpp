// The right to call OpenBLAS, held for the length of one call. It keeps that library from harming
// the host; docs/architecture.md lists the ways in which it would.
#pragma once

namespace kriga::impl {

class Ticket {
 public:
  Ticket();  // throws if OpenBLAS has no buffer yet, and there is no address space for one
  ~Ticket();
  Ticket(const Ticket&) = delete;
  Ticket& operator=(const Ticket&) = delete;
};

}  // namespace kriga::impl
