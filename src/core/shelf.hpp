// Scratch memory that calls borrow and return, so that a repeated call allocates nothing. It takes
// no lock, so it neither delays a real-time thread nor survives a fork in a locked state.
#pragma once

#include <array>
#include <atomic>
#include <memory>

namespace kriga::impl {

struct Scratch {
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  virtual ~Scratch() = default;
};

class Shelf {
 public:
  Shelf() = default;
  Shelf(Shelf&& /*other*/) noexcept {}  // scratch may refer to its owner, so it stays behind
  Shelf& operator=(Shelf&& /*other*/) noexcept {
    clear();
    return *this;
  }
  ~Shelf() { clear(); }

  // Null if there is none.
  std::unique_ptr<Scratch> take() {
    for (auto& slot : slots_) {
      if (slot.load() == nullptr) continue;
      if (Scratch* found = slot.exchange(nullptr)) return std::unique_ptr<Scratch>(found);
    }
    return nullptr;
  }

  void put(std::unique_ptr<Scratch> scratch) {
    for (auto& slot : slots_) {
      scratch.reset(slot.exchange(scratch.release()));
      if (!scratch) return;
    }
  }

 private:
  void clear() {
    for (auto& slot : slots_) {
      if (slot.load() != nullptr) delete slot.exchange(nullptr);
    }
  }

  std::array<std::atomic<Scratch*>, 32> slots_{};
};

}  // namespace kriga::impl
