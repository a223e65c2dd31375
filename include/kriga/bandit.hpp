// Bandits.
//
// SPDX-License-Identifier: MIT
#pragma once

#include "report.hpp"

namespace kriga {

struct Choice {
  std::int64_t arm = 0;
  std::int64_t ticket = 0;
};

class Bandit {
 public:
  explicit Bandit(Points arms, const Options& options = Options("bandit"))
      : Bandit(detail::get<kriga_bandit*>(kriga_bandit_new, arms.data, arms.count, arms.d,
                                          options.handle())) {}
  static Bandit independent(std::int64_t count, const Options& options = Options("bandit")) {
    return Bandit(
        detail::get<kriga_bandit*>(kriga_bandit_new, nullptr, count, 0, options.handle()));
  }

  static Bandit load(std::span<const std::byte> file, const Options& options = Options("bandit")) {
    return Bandit(detail::get<kriga_bandit*>(kriga_bandit_load, file.data(), std::ssize(file),
                                             options.handle()));
  }
  [[nodiscard]] std::vector<std::byte> save() const {
    return detail::saved(kriga_bandit_save, handle());
  }

  // An empty mask allows every arm.
  Choice choose(std::span<const double> context = {}, std::span<const std::uint8_t> allowed = {}) {
    Choice choice;
    detail::call(kriga_bandit_choose, handle_.get(), context.data(), std::ssize(context),
                 detail::optional("allowed", allowed, size_), &choice.arm, &choice.ticket);
    return choice;
  }
  void reward(std::int64_t ticket, double value) {
    detail::call(kriga_bandit_reward, handle_.get(), ticket, value);
  }
  void add(std::span<const std::int64_t> arms, std::span<const double> rewards,
           Points contexts = {{}, 0}) {
    detail::require_length("rewards", rewards.size(), std::ssize(arms));
    if (contexts.d != 0) detail::require_length("arms", arms.size(), contexts.count);
    detail::call(kriga_bandit_add, handle_.get(), arms.data(), contexts.data, contexts.d,
                 rewards.data(), std::ssize(arms));
  }

  [[nodiscard]] Report report(std::span<const double> context = {}) const {
    return Report({detail::get<kriga_report*>(kriga_bandit_report, handle(), context.data(),
                                              std::ssize(context)),
                   kriga_report_free});
  }
  [[nodiscard]] std::int64_t size() const noexcept { return size_; }
  [[nodiscard]] const kriga_bandit* handle() const noexcept { return handle_.get(); }

 private:
  explicit Bandit(kriga_bandit* owned)
      : handle_(owned), size_(detail::get<std::int64_t>(kriga_bandit_size, owned)) {}

  std::unique_ptr<kriga_bandit, detail::Deleter<kriga_bandit_free>> handle_;
  std::int64_t size_;
};

}  // namespace kriga
