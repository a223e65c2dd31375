// Random streams, keyed by seed, purpose and index. A task draws from its own stream, so results
// depend neither on the threads nor on the standard library.
#pragma once

#include <cstdint>
#include <vector>

#include "core/matrix.hpp"

namespace kriga::impl {

enum class Purpose : std::uint8_t {
  start = 1,
  subset = 2,
  sample = 3,
  node = 4,
  dual = 5,
  design = 6,
  trial = 7
};

// The SplitMix64 generator (Steele, Lea and Flood 2014), which takes no time to seed.
class Random {
 public:
  Random(Index seed, Purpose purpose, Index index);

  static double to_unit(std::uint64_t bits) {
    return (static_cast<double>(bits >> 12U) + 0.5) * 0x1p-52;
  }
  double uniform() { return to_unit((*this)()); }  // on (0, 1)
  double normal();
  Index below(Index n);
  std::vector<Index> permutation(Index n);

  using result_type = std::uint64_t;
  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()();

 private:
  std::uint64_t state_;
};

}  // namespace kriga::impl
