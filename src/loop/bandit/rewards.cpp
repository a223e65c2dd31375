#include "loop/bandit/rewards.hpp"

namespace kriga::impl {
namespace {

// A wild reward counts as one at the fence, with an error bar as wide as the ordinary range. That
// moves a mean by about its own doubt, and hardly lessens the doubt.
Tally screened(const Reward& reward, const Fence& fence, double noise) {
  if (fence.holds(reward.value)) return {reward.time, reward.value};
  return {reward.time, std::clamp(reward.value, fence.low, fence.high),
          std::clamp(noise / fence.width / fence.width, 1e-9, 0.1)};
}

}  // namespace

bool Rewards::surprising(double value, const Fence& now) const {
  return !now.holds(value) || collapsed(now) ||
         (samples.distinct.values.size() < window && !samples.has(value));
}

void Rewards::add(Reward reward, const Fence& now, double noise) {
  recent.reserve(window);
  if (recent.size() == window) {
    cells.add(recent[0].locus, screened(recent[0], now, noise));
    wild += now.holds(recent[0].value) ? 0 : 1;
    recent.erase(recent.begin());
  }
  widest = std::max(widest, now.core);
  binary = binary && (reward.value == 0 || reward.value == 1);
  recent.push_back(std::move(reward));
  ++count;
}

// A run of one value, and then eight that all differ, is a service that was not yet measuring.
void Rewards::drop_warm_up() {
  constexpr std::size_t run = 8;
  if (samples.distinct.values.size() != run + 1 || recent.size() < run + 3) return;
  const double tie = samples.distinct.values[0];
  const auto is_tie = [tie](const Reward& reward) { return reward.value == tie; };
  if (!std::all_of(recent.begin(), recent.end() - run, is_tie) ||
      std::ranges::any_of(cells.all, [tie](const auto& cell) { return cell.second.mean != tie; }))
    return;
  cells.all.clear();
  std::erase_if(recent, is_tie);
  samples = {};
  for (const Reward& reward : recent) samples.offer(reward.value, cells.half_life());
}

// An outage that lasts long enough is believed. Once it has become a small part of the history, the
// range collapses, and the cells that it mixed into show by their scatter. Without those, the
// choices have merely settled on the best arm.
void Rewards::purge() {
  drop_warm_up();
  const Fence now = fence();
  if (!collapsed(now)) return;
  const auto scatter = [](const auto& cell) {
    return std::sqrt(cell.second.squares / cell.second.weight);
  };
  if (std::ranges::any_of(cells.all,
                          [&](const auto& cell) { return 30 * scatter(cell) > widest; })) {
    const double limit = now.core * std::pow(widest / now.core, 0.25);
    std::erase_if(cells.all, [&](const auto& cell) {
      return std::max(scatter(cell), std::abs(cell.second.mean - now.median)) > limit;
    });
  }
  widest = now.core;
}

Cells Rewards::pooled(double time, double noise) const {
  Cells all = cells;
  const Fence now = fence();
  for (const Reward& reward : recent) all.add(reward.locus, screened(reward, now, noise));
  all.age_to(time);
  return all;
}

}  // namespace kriga::impl
