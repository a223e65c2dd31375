#include "acquire/search.hpp"

#include <cmath>

#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

constexpr double same_place = 1e-7;  // along a continuous variable

double distance(ConstSpan a, ConstSpan b) {
  double most = 0;
  for (std::size_t j = 0; j < a.size(); ++j) most = std::max(most, std::abs(a[j] - b[j]));
  return most;
}

// The t for which start + units · t, on the variables that move, is within the cube and the slabs.
Box box_of_moves(std::span<const Slab> slabs, ConstSpan start, std::span<const Index> moving,
                 ConstSpan units) {
  Box box;
  for (std::size_t k = 0; k < moving.size(); ++k) {
    box.low.push_back(-start[moving[k]] / units[k]);
    box.high.push_back((1 - start[moving[k]]) / units[k]);
  }
  for (const Slab& slab : slabs) {
    Vector a;
    for (std::size_t k = 0; k < moving.size(); ++k) a.push_back(slab.a[moving[k]] * units[k]);
    const double length = std::sqrt(dot(a, a));
    if (length == 0) continue;
    scale(1 / length, as_row(a));
    const double here = dot(slab.a, start);
    box.slabs.push_back({a, (slab.low - here) / length, (slab.high - here) / length});
  }
  return box;
}

}  // namespace

SpaceSearch::SpaceSearch(const Domain& domain, std::span<const Vector> tried,
                         std::span<const Vector> leaders, Random random, Index draws)
    : domain_(domain), tried_(domain.size(), std::ssize(tried)) {
  if (domain.listed().empty()) {
    for (Index i = 0; i < tried_.cols; ++i)
      std::ranges::copy(domain.place_of(tried[i]), tried_.col(i).begin());
    draw(draws, leaders, random);
    return;
  }
  std::vector<Vector> sorted(tried.begin(), tried.end());
  std::ranges::sort(sorted);
  std::ranges::set_difference(domain.listed(), sorted, std::back_inserter(untried_));
  inputs_ = domain.inputs_of(untried_);
  count_ = inputs_.rows;
}

// With leaders, every other candidate lies near one, and most often near the first.
void SpaceSearch::draw(Index draws, std::span<const Vector> leaders, Random& random) {
  std::vector<Vector> centres;
  for (const Vector& x : leaders) centres.push_back(domain_.place_of(x));
  places_ = Matrix(domain_.size(), draws);
  inputs_ = Matrix(draws, domain_.size());
  for (Index k = 0; k < draws; ++k) {
    const Span s = places_.col(count_);
    const bool local = k % 2 == 1 && !centres.empty();
    if (local) {
      std::ranges::copy(centres[k % 4 == 1 ? 0 : random.below(std::ssize(centres))], s.begin());
      perturb(s, random);
    } else {
      std::ranges::generate(s, [&] { return random.uniform(); });
    }
    if (local ? domain_.repair(s) : domain_.spread(s, random))
      domain_.write_input(s, inputs_.row_range(count_++, 1));
  }
}

// Some of the variables move, at a scale that is log-uniform.
void SpaceSearch::perturb(Span s, Random& random) const {
  const double size = 0.3 * std::exp(-5 * random.uniform());
  const double share = random.uniform();
  const Index surely = random.below(domain_.size());
  for (Index j = 0; j < domain_.size(); ++j) {
    if (j != surely && random.uniform() > share) continue;
    const double steps = domain_.steps(j);
    if (domain_.categorical(j)) {
      s[j] = random.uniform() * (1 + 1 / std::max(steps, 1.0)) - 0.5 / std::max(steps, 1.0);
    } else {
      s[j] += std::max(size, steps > 0 ? 0.5 / steps : 0) * random.normal();
    }
  }
}

std::vector<Vector> SpaceSearch::new_points() const {
  std::vector<Vector> points = untried_;
  for (Index i = 0; domain_.listed().empty() && i < count_; ++i) {
    if (gap(places_.col(i)) > 0) points.push_back(domain_.point_at(places_.col(i)));
  }
  std::ranges::sort(points);
  points.erase(std::ranges::unique(points).begin(), points.end());
  return points;
}

// To the nearest point that has been tried; 0 if it is that point again.
double SpaceSearch::gap(ConstSpan place) const {
  const Vector s = domain_.place_of(domain_.point_at(place));  // as rounded in x
  double least = 1;
  Index nearest = -1;
  for (Index i = 0; i < tried_.cols; ++i) {
    const double own = distance(s, tried_.col(i));
    if (own < least) std::tie(least, nearest) = std::pair{own, i};
  }
  for (Index j = 0; nearest >= 0 && least < same_place && j < domain_.size(); ++j) {
    if (std::abs(s[j] - tried_(j, nearest)) * domain_.steps(j) > 0.25) return same_place;
  }
  return least < same_place ? 0 : least;
}

// The best new candidates, less those that lie beside a better one.
std::vector<SpaceSearch::Place> SpaceSearch::starts(ConstSpan values) const {
  constexpr std::size_t wanted = 3;
  std::vector<Index> order = indices_below(count_);
  const auto worse = [&](Index a, Index b) {
    return std::pair{values[a], b} < std::pair{values[b], a};
  };
  std::ranges::make_heap(order, worse);
  std::vector<Place> found;
  Vector reaches;
  for (; !order.empty() && found.size() < wanted; order.pop_back()) {
    std::ranges::pop_heap(order, worse);
    const ConstSpan s = places_.col(order.back());
    bool apart = true;
    for (std::size_t k = 0; k < found.size(); ++k)
      apart = apart && distance(s, found[k].s) > reaches[k];
    const double own = apart ? gap(s) : 0;
    if (own == 0) continue;
    found.push_back({{s.begin(), s.end()}, values[order.back()]});
    reaches.push_back(std::max(own, 0.1));
  }
  return found;
}

// Of the places that can be made valid and are new. False if none beats `best`.
bool SpaceSearch::take_best(const Acquisition& acquisition, std::vector<Vector> places,
                            Place& best) const {
  std::erase_if(places, [&](Vector& s) { return !domain_.repair(s); });
  const Matrix u(std::ssize(places), domain_.size());
  for (Index i = 0; i < u.rows; ++i) domain_.write_input(places[i], u.row_range(i, 1));
  const double before = best.value;
  for (Index i = 0; const double value : acquisition.at(u)) {
    if (value > best.value + 1e-9 && gap(places[i]) > 0) best = {places[i], value};
    ++i;
  }
  return best.value > before;
}

// The acquisition's peaks are as narrow as the data are dense, so steps are measured by the gap.
// They are taken in z, where the constraints are flat.
void SpaceSearch::slide(const Acquisition& acquisition, Place& place) const {
  const double reach = std::clamp(gap(place.s), 1e-5, 0.2) / 2;
  Vector start = place.s;
  domain_.to_z(start);
  std::vector<Index> moving;
  Vector units;
  for (Index j = 0; j < domain_.size(); ++j) {
    if (!domain_.continuous(j)) continue;
    moving.push_back(j);
    units.push_back(reach * domain_.stretch(j, place.s[j]));
  }
  if (moving.empty()) return;
  const auto place_at = [&](ConstSpan t) {
    Vector s = start;
    for (std::size_t k = 0; k < t.size(); ++k)
      s[moving[k]] = std::clamp(start[moving[k]] + units[k] * t[k], 0.0, 1.0);
    domain_.to_s(s);
    return s;
  };
  const Matrix u(1, domain_.size());
  const Matrix by_u(domain_.size(), 1);
  const auto loss = [&](ConstSpan t, Span gradient) -> std::optional<double> {
    const Vector s = place_at(t);
    domain_.write_input(s, u);
    double value = 0;
    acquisition.evaluate(u, {&value, 1}, by_u);
    for (std::size_t k = 0; const Index j : moving) {
      gradient[k] = -by_u(j, 0) * domain_.width(j) * units[k] / domain_.stretch(j, s[j]);
      ++k;
    }
    return -value;
  };
  const Minimum end =
      minimize(loss, Vector(moving.size()), box_of_moves(domain_.slabs(), start, moving, units),
               {.tolerance = 1e-3, .evaluations = 40, .curvature = 0.1});
  take_best(acquisition, {place_at(end.x)}, place);
}

// Every other category, and 1, 2, 4, … steps each way, along one variable.
std::vector<Vector> SpaceSearch::neighbours(const Vector& s) const {
  std::vector<Vector> all;
  for (Index j = 0; j < domain_.size(); ++j) {
    const auto steps = static_cast<Index>(domain_.steps(j));
    for (Index far = 1; far <= steps; far += domain_.categorical(j) ? 1 : far) {
      for (const Index move : {far, -far}) {
        const double to = s[j] + static_cast<double>(move) / domain_.steps(j);
        if (to > -1e-13 && to < 1 + 1e-13) all.emplace_back(s)[j] = to;
      }
    }
  }
  return all;
}

std::optional<Suggestion> SpaceSearch::maximize(const Acquisition& acquisition) const {
  constexpr int most_moves = 20;
  if (count_ == 0) return std::nullopt;
  const Vector values = acquisition.at(inputs());
  if (!domain_.listed().empty()) {
    const auto best = std::ranges::max_element(values);
    return Suggestion{untried_[best - values.begin()], *best};
  }
  std::vector<Place> places = starts(values);
  if (places.empty()) return std::nullopt;
  for (Place& place : places) {
    slide(acquisition, place);
    int moves = 0;
    while (moves < most_moves && take_best(acquisition, neighbours(place.s), place)) ++moves;
    if (moves > 0) slide(acquisition, place);
  }
  const Place& best = *std::ranges::max_element(places, {}, &Place::value);
  return Suggestion{domain_.point_at(best.s), best.value};
}

}  // namespace kriga::impl
