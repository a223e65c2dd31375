// The choices whose rewards have not come, numbered from 0.
#pragma once

#include "loop/bandit/cells.hpp"

namespace kriga::impl {

struct Tickets {
  struct Choice {
    Locus locus;
    double time;
  };

  Index most;  // beyond this many the oldest expires
  std::map<Index, Choice> open = {};
  Index issued = 0;
  Index expired = 0;
  double delay = -1;  // about the longest of late, in tickets; negative until one has returned

  Index issue(Choice choice);
  [[nodiscard]] const Choice& find(Index ticket) const;
  void close(Index ticket);

  // The latest that may well return. One that is long overdue must not hold back exploration.
  [[nodiscard]] std::vector<const Locus*> awaited() const;
};

}  // namespace kriga::impl
