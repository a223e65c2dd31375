#include "model/data.hpp"

#include <cmath>
#include <compare>
#include <set>

#include "core/error.hpp"

namespace kriga::impl {
namespace {

void require_shape(Index count, Index d) {
  require(count >= 0, "the number of points is ", count, "; it must not be negative");
  require(d >= 1 && d <= most_columns, "d is ", d, "; points have from 1 to ", most_columns,
          " inputs");
}

template <class... Parts>
void require_usable(double value, double limit, const Parts&... where) {
  if (std::abs(value) <= limit) return;
  require(!std::isnan(value), where..., " is NaN; leave out or fill in missing values");
  require(!std::isinf(value), where..., " is ", value, "; values must be finite");
  fail(Cause::invalid_argument, where..., " is ", value, ", beyond the limit of ", limit,
       "; change its unit");
}

}  // namespace

Points::Points(const double* x, Index count, Index d, std::string_view name)
    : by_point_{x, d, count, d} {
  require_shape(count, d);
  require_memory(static_cast<double>(count) * static_cast<double>(d), "an array of", count);
  require(x != nullptr || count == 0, name, " is NULL");
  for (Index i = 0; i < count; ++i) {
    for (Index j = 0; j < d; ++j) {
      require_usable(by_point_(j, i), largest_value, name, " at row ", i, ", column ", j);
    }
  }
}

std::vector<Vector> Points::rows() const {
  std::vector<Vector> all;
  all.reserve(size());
  for (Index i = 0; i < size(); ++i) all.emplace_back((*this)[i].begin(), (*this)[i].end());
  return all;
}

Vector flattened(ConstView x) {
  Vector rows(x.rows * x.cols);
  transpose(x, {rows.data(), x.cols, x.rows, x.cols});
  return rows;
}

Data Data::subset(std::span<const Index> rows, const Data* more) const {
  const Index own = std::ssize(rows);
  const Index n = own + (more != nullptr ? more->size() : 0);
  const bool known = !noise.empty() || (more != nullptr && !more->noise.empty());
  Data part{Matrix(n, dimension()), Vector(n), Vector(known ? n : 0)};
  for (Index j = 0; j < dimension(); ++j) {
    for (Index i = 0; i < own; ++i) part.x(i, j) = x(rows[i], j);
  }
  for (Index i = 0; i < own; ++i) part.y[i] = y[rows[i]];
  for (Index i = 0; known && i < own; ++i) part.noise[i] = known_noise(rows[i]);
  if (more == nullptr) return part;
  copy(more->x, part.x.row_range(own, more->size()));
  std::ranges::copy(more->y, part.y.begin() + own);
  if (known) std::ranges::copy(more->noise, part.noise.begin() + own);
  return part;
}

std::optional<Data> without_copies(const Data& data) {
  const auto compare_points = [&](Index a, Index b) {
    for (Index j = 0; j < data.dimension(); ++j) {
      if (data.x(a, j) != data.x(b, j)) return data.x(a, j) <=> data.x(b, j);
    }
    return std::partial_ordering::equivalent;
  };
  const auto same_point = [&](Index a, Index b) { return std::is_eq(compare_points(a, b)); };
  std::vector<Index> rows = indices_below(data.size());
  std::ranges::sort(rows, [&](Index a, Index b) {
    return same_point(a, b) ? std::pair(data.y[a], a) < std::pair(data.y[b], b)
                            : std::is_lt(compare_points(a, b));
  });
  const auto copies = std::ranges::unique(
      rows, [&](Index a, Index b) { return same_point(a, b) && data.y[a] == data.y[b]; });
  if (copies.empty()) return std::nullopt;
  rows.erase(copies.begin(), copies.end());
  const bool coarse = 5 * std::set(data.y.begin(), data.y.end()).size() < 4 * rows.size();
  if (coarse && std::ranges::adjacent_find(rows, same_point) != rows.end()) return std::nullopt;
  std::ranges::sort(rows);
  return data.subset(rows);
}

Data as_labels(const Data& data) {
  require(data.noise.empty(), "a classifier takes no noise_variance; pass NULL");
  Data labelled = data.subset({}, &data);
  const auto negative = std::ranges::find_if(data.y, [](double y) { return y != 1; });
  for (Index i = 0; i < data.size(); ++i) {
    const double y = data.y[i];
    require(y == 1 || y == 0 || y == -1, "y[", i, "] is ", y,
            "; a classifier's labels are 0 and 1, or -1 and 1");
    if (y == 1) continue;
    require(y == *negative, "y[", i, "] is ", y, ", but y[", negative - data.y.begin(), "] is ",
            *negative, "; a classifier's labels are 0 and 1, or -1 and 1");
    labelled.y[i] = -1;
  }
  return labelled;
}

Data copy_data(const double* x, Index n, Index d, const double* y, const double* noise) {
  require_shape(n, d);
  require_memory(2 * static_cast<double>(n) * static_cast<double>(d + 1), "copying", n);
  const Points points(x, n, d);
  require(y != nullptr || n == 0, "y is NULL");
  for (Index i = 0; i < n; ++i) {
    require_usable(y[i], largest_value, "y[", i, "]");
    if (noise == nullptr) continue;
    require_usable(noise[i], largest_value * largest_value, "noise_variance[", i, "]");
    require(noise[i] >= 0, "noise_variance[", i, "] is ", noise[i],
            "; a variance cannot be negative");
  }
  Data data{Matrix(n, d), Vector(y, y + n), noise != nullptr ? Vector(noise, noise + n) : Vector()};
  points.copy_to(0, data.x);
  return data;
}

}  // namespace kriga::impl
