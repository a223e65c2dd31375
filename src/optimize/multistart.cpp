#include "optimize/multistart.hpp"

#include <cmath>

#include "core/parallel.hpp"

namespace kriga::impl {
namespace {

constexpr Index round_size = 2;
constexpr Index confirmations = 3;

// On a flat objective the first start stands, not whichever gains a hair.
Minima distinct(std::vector<Minimum> found, double agreement) {
  const double hair = agreement / 100;
  std::erase_if(found, [](const Minimum& minimum) { return !std::isfinite(minimum.value); });
  std::vector<Minimum> kept;
  while (!found.empty()) {
    const double least = std::ranges::min(found, {}, &Minimum::value).value;
    kept.push_back(*std::ranges::find_if(found, [&](auto& m) { return m.value <= least + hair; }));
    std::erase_if(found, [&](const Minimum& m) { return m.value <= least + agreement; });
  }
  return kept;
}

bool settled(const std::vector<Minimum>& found, double agreement) {
  const double least = std::ranges::min(found, {}, &Minimum::value).value;
  const Index votes =
      std::ranges::count_if(found, [&](const Minimum& m) { return m.value < least + agreement; });
  return votes >= std::min<Index>(confirmations, std::ssize(found));
}

}  // namespace

Minima multistart(const std::function<Minimum(Index, int)>& search, const Effort& effort,
                  int threads) {
  std::vector<Minimum> found;
  bool stopped = false;
  do {
    const Index done = std::ssize(found);
    found.resize(std::min(done == 0 ? effort.first : done + round_size, effort.most));
    parallel_for(std::ssize(found) - done, threads,
                 [&](Index i, int worker) { found[done + i] = search(done + i, worker); });
    stopped = std::ranges::count(found, Ending::stopped, &Minimum::ending) > 0;
  } while (!stopped && std::ssize(found) < effort.most && !settled(found, effort.agreement));
  return distinct(found, effort.agreement);
}

}  // namespace kriga::impl
