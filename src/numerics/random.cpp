#include "numerics/random.hpp"

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_int_distribution.hpp>

namespace kriga::impl {

Random::Random(Index seed, Purpose purpose, Index index) : state_(seed) {
  state_ = (*this)() + static_cast<std::uint64_t>(purpose);
  state_ = (*this)() + static_cast<std::uint64_t>(index);
  state_ = (*this)();
}

Random::result_type Random::operator()() {
  std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

double Random::normal() { return boost::random::normal_distribution<double>()(*this); }

Index Random::below(Index n) {
  return boost::random::uniform_int_distribution<Index>(0, n - 1)(*this);
}

std::vector<Index> Random::permutation(Index n) {
  std::vector<Index> order = indices_below(n);
  for (Index i = 1; i < n; ++i) std::swap(order[i], order[below(i + 1)]);
  return order;
}

}  // namespace kriga::impl
