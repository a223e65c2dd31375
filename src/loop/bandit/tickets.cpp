#include "loop/bandit/tickets.hpp"

#include "core/error.hpp"

namespace kriga::impl {

Index Tickets::issue(Choice choice) {
  open.emplace_hint(open.end(), issued, std::move(choice));
  if (std::ssize(open) > most) {
    open.erase(open.begin());
    ++expired;
  }
  return issued++;
}

const Tickets::Choice& Tickets::find(Index ticket) const {
  require(ticket >= 0 && ticket < issued, "ticket ", ticket, " is unknown: ", issued,
          " have been issued, numbered from 0");
  const auto found = open.find(ticket);
  if (found != open.end()) return found->second;
  const bool may_have_expired = expired > 0 && (open.empty() || ticket < open.begin()->first);
  fail(Cause::invalid_argument, "ticket ", ticket, " has already had its reward",
       may_have_expired ? ", or has expired; the option 'tickets' says how many may be open" : "");
}

void Tickets::close(Index ticket) {
  open.erase(ticket);
  delay = std::max(0.99 * delay, static_cast<double>(issued - 1 - ticket));
}

std::vector<const Locus*> Tickets::awaited() const {
  constexpr std::size_t most_awaited = 64;
  std::vector<const Locus*> loci;
  for (auto it = open.rbegin(); it != open.rend() && loci.size() < most_awaited; ++it) {
    if (delay >= 0 && static_cast<double>(issued - it->first) > 2 * delay + 16) break;
    loci.push_back(&it->second.locus);
  }
  return loci;
}

}  // namespace kriga::impl
