#include "optimize/multistart.hpp"

#include <atomic>

#include "support/support.hpp"

namespace kriga::test {
namespace {

// The values of the distinct minima and the number of searches, where search i ends at values[i].
std::pair<Vector, int> outcome(const Vector& values) {
  std::atomic<int> searches = 0;
  const auto search = [&](Index i, int) {
    ++searches;
    return impl::Minimum{{}, values[i]};
  };
  Vector found;
  for (const auto& minimum : impl::multistart(search, {2, std::ssize(values), 0.3}, 3)) {
    found.push_back(minimum.value);
  }
  return {found, searches};
}

TEST(Multistart, StopsWhenAllAgreeOrTheBestIsConfirmed) {
  EXPECT_EQ(outcome({5.1, 5, 0, 0}), std::pair(Vector{5}, 2));
  EXPECT_EQ(outcome({5, 3, 3.1, 9, 3.2, 5.1, 0, 0}), std::pair(Vector{3, 5, 9}, 6));
  EXPECT_EQ(outcome({4, 3, 2, 1, 0}), std::pair(Vector{0, 1, 2, 3, 4}, 5));
}

TEST(Multistart, PrefersTheFirstOnAFlatAndDropsFailures) {
  EXPECT_EQ(outcome({5, 5 - 1e-6}), std::pair(Vector{5}, 2));
  EXPECT_EQ(outcome({HUGE_VAL, HUGE_VAL, HUGE_VAL}), std::pair(Vector{}, 3));
}

}  // namespace
}  // namespace kriga::test
