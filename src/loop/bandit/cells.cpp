#include "loop/bandit/cells.hpp"

#include "kernel/driver.hpp"

namespace kriga::impl {
namespace {

using Cell = std::pair<Locus, Tally>;

// Entry (i, j) is the prior variance of f(xᵢ) − f(xⱼ).
class Distances {
 public:
  Distances(const Kernel& kernel, ConstSpan coefficients)
      : driver_(kernel), coefficients_(coefficients) {}

  Matrix among(std::span<const ConstSpan> points) {
    const Matrix x(std::ssize(points), std::ssize(points[0]));
    for (Index i = 0; i < x.rows; ++i) copy(as_row(points[i]), x.row_range(i, 1));
    Matrix k(x.rows, x.rows);
    prior_.resize(x.rows);
    driver_.values(coefficients_, x, x, k);
    driver_.diagonal(coefficients_, x, prior_);
    for (Index j = 0; j < k.cols; ++j) {
      for (Index i = 0; i < k.rows; ++i) k(i, j) = prior_[i] + prior_[j] - 2 * k(i, j);
    }
    return k;
  }

  // Moves both to their centre of weight, where f is its average to first order. Labels and phases
  // may have no point between them, and then the heavier stays put. What is left of the error is
  // the curvature's, about 1.5 d/√k for a move of d under a Matérn 5/2.
  void bring_together(Cell& a, Cell& b) {
    const double share = b.second.weight / (a.second.weight + b.second.weight);
    Locus centre{a.first.arm == b.first.arm ? a.first.arm : Locus::several, a.first.x};
    for (std::size_t j = 0; j < centre.x.size(); ++j)
      centre.x[j] = std::lerp(centre.x[j], b.first.x[j], share);
    const Matrix d = among(std::vector<ConstSpan>{a.first.x, b.first.x, centre.x});
    const Index heavier = share > 0.5 ? 1 : 0;
    const Index to = d(0, 2) + d(1, 2) > 1.01 * d(0, 1) ? heavier : 2;
    if (to == heavier) centre = (heavier == 1 ? b : a).first;
    for (Index i = 0; Cell * cell : {&a, &b}) {
      cell->second.blur +=
          1.5 * std::max(d(i++, to), 0.0) / std::sqrt(std::max(prior_[to], 1e-300));
      cell->first = centre;
    }
  }

 private:
  KernelDriver driver_;
  ConstSpan coefficients_;
  Vector prior_;  // at the last points
};

struct Pairing {
  double cost;
  Index from;
  Index to;
};

// Each cell with its cheapest partner, cheapest first. Weight makes a pair dearer, so busy regions
// stay finer. It does so only up to a point, or no lone reward could ever keep a cell of its own.
std::vector<Pairing> pairings(std::span<const Cell> cells, Distances& distances, bool across_arms) {
  std::vector<ConstSpan> points;
  Vector dearness;
  for (const auto& [locus, tally] : cells) {
    points.emplace_back(locus.x);
    dearness.push_back(std::sqrt(std::min(tally.weight, 1000.0)));
  }
  const Matrix d = distances.among(points);
  std::vector<Pairing> pairs;
  for (Index j = 0; j < d.cols; ++j) {
    Pairing best{infinity, j, j};
    for (Index i = 0; i < d.rows; ++i) {
      const double cost = d(i, j) * std::min(dearness[i], dearness[j]);
      if (cost < best.cost && i != j && (across_arms || cells[i].first.arm == cells[j].first.arm))
        best = {cost, j, i};
    }
    pairs.push_back(best);
  }
  std::ranges::sort(pairs, {}, [](const Pairing& pair) { return std::pair(pair.cost, pair.from); });
  return pairs;
}

}  // namespace

Tally Cells::aged(Tally tally, double now) const {
  const double factor = decay(now - tally.time);
  return {now,
          tally.mean,
          std::max(tally.weight * factor, 1e-30),
          tally.squares * factor,
          tally.freedom * factor,
          tally.blur};
}

// The update of Chan, Golub and LeVeque (1983).
Tally Cells::pooled(Tally a, Tally b) const {
  const double now = std::max(a.time, b.time);
  a = aged(a, now);
  b = aged(b, now);
  const double share = b.weight / (a.weight + b.weight);
  return {now,
          a.mean + share * (b.mean - a.mean),
          a.weight + b.weight,
          a.squares + b.squares + a.weight * share * std::pow(b.mean - a.mean, 2),
          a.freedom + b.freedom + std::min({a.weight, b.weight, 1.0}),
          std::lerp(a.blur, b.blur, share)};
}

void Cells::add(const Locus& locus, const Tally& tally) {
  const auto [cell, fresh] = all.try_emplace(locus, tally);
  if (!fresh) cell->second = pooled(cell->second, tally);
}

void Cells::age_to(double now) {
  std::erase_if(all, [&](const auto& cell) { return now - cell.second.time > 10 * half_life_; });
  for (auto& [locus, tally] : all) tally = aged(tally, now);
}

void Cells::thin(Index most, const Kernel& kernel, ConstSpan coefficients, bool across_arms) {
  Distances distances(kernel, coefficients);
  std::vector<Cell> cells(all.begin(), all.end());
  std::vector<Index> heir = indices_below(std::ssize(cells));
  Index left = size();
  for (auto [cost, from, to] : pairings(cells, distances, across_arms)) {
    while (heir[from] != from) from = heir[from];
    while (heir[to] != to) to = heir[to];
    if (from == to || left <= most) continue;
    distances.bring_together(cells[to], cells[from]);
    cells[to].second = pooled(cells[to].second, cells[from].second);
    heir[from] = to;
    --left;
  }
  all.clear();
  for (Index i = 0; i < std::ssize(cells); ++i) {
    if (heir[i] == i) add(cells[i].first, cells[i].second);
  }
}

}  // namespace kriga::impl
