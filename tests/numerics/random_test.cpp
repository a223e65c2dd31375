#include "numerics/random.hpp"

#include <map>

#include "support/support.hpp"

namespace kriga::test {
namespace {

using impl::Purpose;
using impl::Random;

TEST(Random, NeighbouringStreamsAreUnrelatedStandardNormals) {
  constexpr int count = 40'000;
  Vector sums(5);
  for (int i = 0; i < count; ++i) {
    const double z = Random(7, Purpose::sample, i).normal();
    sums[0] += z;
    sums[1] += z * z - 1;
    sums[2] += z * Random(7, Purpose::sample, i + 1).normal();
    sums[3] += z * Random(8, Purpose::sample, i).normal();
    sums[4] += z * Random(7, Purpose::start, i).normal();
  }
  EXPECT_THAT(sums, near(Vector(5), 4 * std::sqrt(2 * count)));
}

TEST(Random, PermutationsAreEquallyLikely) {
  std::map<std::vector<Index>, int> counts;
  for (int i = 0; i < 6000; ++i) ++counts[Random(0, Purpose::subset, i).permutation(3)];
  ASSERT_EQ(counts.size(), 6);
  for (const auto& entry : counts) EXPECT_NEAR(entry.second, 1000, 130);
}

}  // namespace
}  // namespace kriga::test
