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

void Rewards::sample_and_add(Reward reward, const Fence& now, double noise) {
  Samples next = samples;  // so that a failure changes nothing
  next.offer(reward.value, cells.half_life());
  add(std::move(reward), now, noise);
  samples = std::move(next);
}

// A run of one value, and then some that all differ, is a service that was not yet measuring.
bool Rewards::warmed_up() const {
  if (samples.distinct.values.size() != warm_run + 1 || recent.size() < warm_run + 3) return false;
  const double tie = samples.distinct.values[0];
  return std::all_of(recent.begin(), recent.end() - warm_run,
                     [tie](const Reward& reward) { return reward.value == tie; }) &&
         std::ranges::all_of(cells.all,
                             [tie](const auto& cell) { return cell.second.mean == tie; });
}

// A cell that an outage mixed into shows by its scatter. So do far cells that were joined, but
// choices that have settled no longer feed those.
bool Rewards::tainted() const {
  return std::ranges::any_of(cells.all, [&](const auto& cell) {
    const Tally& tally = cell.second;
    const double age = recent.back().time - tally.time;
    return 30 * std::sqrt(tally.squares / tally.weight) > widest && age < 2 * cells.half_life() &&
           (tally.blur == 0 || age < 4 * window);
  });
}

void Rewards::keep_only_latest(std::size_t kept) {
  cells.all.clear();
  recent.erase(recent.begin(), recent.end() - static_cast<Index>(kept));
  samples = {};
  for (const Reward& reward : recent) samples.offer(reward.value, cells.half_life());
}

// An outage that lasts long enough is believed. Once it has become a small part of the history, the
// range collapses. A bad arm cannot then be told from one that was tried in the outage, so all are
// tried afresh. The range also collapses when the choices have merely settled on the best arm.
void Rewards::purge() {
  if (warmed_up()) return keep_only_latest(warm_run);
  if (!collapsed(fence())) return;
  if (tainted()) keep_only_latest(1);
  widest = fence().core;
}

Cells Rewards::pooled(double time, double noise) const {
  Cells all = cells;
  const Fence now = fence();
  for (const Reward& reward : recent) all.add(reward.locus, screened(reward, now, noise));
  all.age_to(time);
  return all;
}

}  // namespace kriga::impl
