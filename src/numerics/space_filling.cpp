#include "numerics/space_filling.hpp"

#include <array>
#include <bit>
#include <boost/random/sobol.hpp>
#include <cmath>
#include <numeric>

#include "core/error.hpp"
#include "numerics/random.hpp"

namespace kriga::impl {
namespace {

using Bits = std::uint64_t;

void require_design(Index n, Index d) {
  constexpr Index most_inputs = boost::random::default_sobol_table::max_dimension;
  require(n >= 0, "n is ", n, "; it must not be negative");
  require(d >= 1 && d <= most_inputs, "d is ", d, "; a design has from 1 to ", most_inputs,
          " inputs");
  require_memory(static_cast<double>(n) * static_cast<double>(d), "a design of", n);
}

// Each binary digit flips a random choice of the less significant ones.
Bits scrambled(Bits digits, Random random) {
  Bits result = 0;
  for (Bits digit = Bits{1} << 63U; digit != 0; digit >>= 1U) {
    const Bits flips = digit | (random() & (digit - 1));
    if ((digits & digit) != 0) result ^= flips;
  }
  return result;
}

// Before the shift. Boost's engine skips point 0, the origin.
std::vector<Bits> scrambled_point(boost::random::sobol& engine, Index i, Index seed) {
  std::vector<Bits> point(engine.dimension());
  if (i == 0) return point;
  engine.seed(i - 1);
  for (Index j = 0; Bits & digits : point)
    digits = scrambled(engine(), Random(seed, Purpose::design, j++));
  return point;
}

// Lowers Σ distance⁻¹⁶ over all pairs (Morris and Mitchell 1995), by swapping one input's values
// between two points. A trial is O(nd).
class Hypercube {
 public:
  Hypercube(Index n, Index d, Random& random)
      : x_(n, d), squares_(n, 2), terms_(n, 4), crowding_(n) {
    for (Index j = 0; j < d; ++j) std::ranges::copy(random.permutation(n), x_.col(j).begin());
  }

  // It comes before any swap. O(n²d).
  void survey() {
    for (Index i = 0; i < x_.rows; ++i) {
      measure(i, squares_.col(0));
      crowding_[i] = repulsions(squares_.col(0), i, i, terms_.col(0));
    }
  }

  [[nodiscard]] ConstView levels() const { return x_; }
  [[nodiscard]] Index most_crowded() const {
    return std::ranges::max_element(crowding_) - crowding_.begin();
  }

  void try_swap(Index a, Index b, Index j) {
    measure(a, squares_.col(0));
    measure(b, squares_.col(1));
    const double mutual = repulsion(squares_(b, 0));
    const std::array before{repulsions(squares_.col(0), a, b, terms_.col(0)),
                            repulsions(squares_.col(1), a, b, terms_.col(1))};
    const double from = x_(a, j);
    const double to = x_(b, j);
    for (Index i = 0; i < x_.rows; ++i) {
      const double change = (to - from) * (to + from - 2 * x_(i, j));
      squares_(i, 0) += change;
      squares_(i, 1) -= change;
    }
    const std::array after{repulsions(squares_.col(0), a, b, terms_.col(2)),
                           repulsions(squares_.col(1), a, b, terms_.col(3))};
    const bool better = after[0] + after[1] < before[0] + before[1];
    if (better) {
      std::swap(x_(a, j), x_(b, j));
      for (Index i = 0; i < x_.rows; ++i)
        crowding_[i] += terms_(i, 2) + terms_(i, 3) - terms_(i, 0) - terms_(i, 1);
    }
    crowding_[a] = mutual + (better ? after : before)[0];
    crowding_[b] = mutual + (better ? after : before)[1];
  }

 private:
  static double repulsion(double square) {
    const double fourth = square * square;
    return 1 / (fourth * fourth * (fourth * fourth));
  }

  // Of each point but a and b, and their sum.
  static double repulsions(Span squares, Index a, Index b, Span terms) {
    squares[a] = squares[b] = infinity;
    std::ranges::transform(squares, terms.begin(), [](double square) { return repulsion(square); });
    return std::reduce(terms.begin(), terms.end());
  }

  void measure(Index from, Span squares) const {
    std::ranges::fill(squares, 0);
    for (Index j = 0; j < x_.cols; ++j) {
      const double centre = x_(from, j);
      for (Index i = 0; i < x_.rows; ++i) squares[i] += (x_(i, j) - centre) * (x_(i, j) - centre);
    }
  }

  Matrix x_;
  Matrix squares_;
  Matrix terms_;
  Vector crowding_;  // each point's share of the sum
};

}  // namespace

// In Gray-code order, point i is point i − 1 plus the direction of i's lowest set bit. Direction b
// is itself point 2ᵇ⁺¹ − 1.
void sobol(Index n, Index d, Index seed, double* x) {
  require_design(n, d);
  if (x == nullptr) return;
  boost::random::sobol engine(d);
  std::vector<std::vector<Bits>> directions;
  for (Index step = 1; step < n; step *= 2)
    directions.push_back(scrambled_point(engine, 2 * step - 1, seed));
  std::vector<Bits> point(d);
  std::ranges::generate(point, Random(seed, Purpose::design, -1));
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < d; ++j) {
      if (i > 0) point[j] ^= directions[std::countr_zero(static_cast<Bits>(i))][j];
      x[i * d + j] = Random::to_unit(point[j]);
    }
  }
}

Vector sobol_point(Index i, Index d, Index seed) {
  boost::random::sobol engine(d);
  Random shift(seed, Purpose::design, -1);
  Vector x;
  for (const Bits digits : scrambled_point(engine, i, seed))
    x.push_back(Random::to_unit(digits ^ shift()));
  return x;
}

void latin_hypercube(Index n, Index d, Index seed, double* x) {
  constexpr double most_work = 1e9;
  constexpr Index usual_work = 200'000'000;
  require_design(n, d);
  const auto size = static_cast<double>(n);
  require(size * size * static_cast<double>(d + 8) <= most_work, "a Latin hypercube of ", n,
          " points in ", d, " inputs is beyond the limit n^2 (d + 8) <= ", most_work,
          "; use a Sobol design");
  if (x == nullptr) return;
  Random random(seed, Purpose::design, -2);
  Hypercube cube(n, d, random);
  const Index trials = n < 3 || d < 2 ? 0 : std::clamp(usual_work / (n * (d + 8)), 2 * n, 100 * n);
  if (trials > 0) cube.survey();
  for (Index trial = 0; trial < trials; ++trial) {
    const Index a = trial % 2 == 0 ? cube.most_crowded() : random.below(n);
    const Index b = (a + 1 + random.below(n - 1)) % n;
    cube.try_swap(a, b, random.below(d));
  }
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < d; ++j) x[i * d + j] = (cube.levels()(i, j) + 0.5) / size;
  }
}

}  // namespace kriga::impl
