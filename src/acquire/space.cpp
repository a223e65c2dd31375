#include "acquire/space.hpp"

#include <cmath>

#include "core/error.hpp"

namespace kriga::impl {
namespace {

constexpr Index most_variables = 500;
constexpr Index most_conditions = 100;  // of each kind

void require_range(std::string_view what, double low, double high) {
  require(low <= high, what, " runs from ", low, " to ", high, "; low must not exceed high");
  const auto usable = [](double end) { return std::isinf(end) || std::abs(end) <= largest_value; };
  require(usable(low) && usable(high) && low < infinity && high > -infinity, what, " runs from ",
          low, " to ", high, "; a finite end is at most ", largest_value, " in size");
}

}  // namespace

void Space::require_new(std::string_view name) const {
  require(!canonical(name).empty(), "the name is empty");
  const auto same = [&](const auto& other) { return canonical(other.name) == canonical(name); };
  require(std::ranges::none_of(variables_, same) && std::ranges::none_of(measured_, same),
          "the name '", name, "' is taken");
}

void Space::add(Variable variable) {
  using enum Variable::Kind;
  require_new(variable.name);
  require(size() < most_variables, "a space has at most ", most_variables, " parameters");
  require(pool_.empty(), "the space has a pool; add the parameters before it");
  const std::string what = cat("'", variable.name, "'");
  require(variable.kind != categorical || variable.high >= 0, what, " needs at least one category");
  require_range(what, variable.low, variable.high);
  require(std::isfinite(variable.high - variable.low), what, " needs finite bounds");
  require(variable.kind != log || variable.low >= 1 / largest_value, what,
          " is log-scaled, so low must be positive, not ", variable.low);
  if (variable.kind == stepped || variable.kind == categorical) {
    require(variable.step > 0 && std::isfinite(variable.step), what, " has the step ",
            variable.step, "; it must be positive");
    require(std::max(-variable.low, variable.high) <= 1e12 * variable.step, what,
            " has bounds beyond 1e12 steps from 0");
    require(variable.kind == stepped || variable.high < 1e4, what,
            " has more than 10000 categories");
  }
  for (Slab& slab : slabs_) slab.a.reserve(size() + 1);
  variables_.push_back(std::move(variable));
  for (Slab& slab : slabs_) slab.a.push_back(0);
}

void Space::add(Measured measured) {
  require_new(measured.name);
  require(std::ssize(measured_) < most_conditions, "a space has at most ", most_conditions,
          " measured constraints");
  const std::string what = cat("'", measured.name, "'");
  require_range(what, measured.low, measured.high);
  require(measured.low < measured.high, what, " cannot be measured to equal ", measured.low,
          " exactly; give it a range");
  measured_.push_back(std::move(measured));
}

void Space::constrain(Slab slab) {
  require(std::ssize(slabs_) < most_conditions, "a space has at most ", most_conditions,
          " linear constraints");
  require(std::ssize(slab.a) == size(), "the constraint has ", slab.a.size(),
          " coefficients, but the space has ", size(), " parameters");
  require_range("the constraint", slab.low, slab.high);
  for (Index j = 0; j < size(); ++j) {
    require(std::abs(slab.a[j]) <= largest_value, "coefficient ", j, " is ", slab.a[j]);
    require(slab.a[j] == 0 || variables_[j].kind != Variable::Kind::categorical, "'",
            variables_[j].name, "' is categorical, so its coefficient must be 0");
  }
  slabs_.push_back(std::move(slab));
}

void Space::set_pool(const Points& candidates) {
  require(candidates.size() > 0, "the pool is empty");
  Space next = *this;
  for (Index j = 0; variables_.empty() && j < candidates.dimension(); ++j) {
    Variable variable{cat("x", j), Variable::Kind::real, infinity, -infinity};
    for (Index i = 0; i < candidates.size(); ++i) {
      variable.low = std::min(variable.low, candidates[i][j]);
      variable.high = std::max(variable.high, candidates[i][j]);
    }
    next.add(std::move(variable));
  }
  next.require_readable(candidates);
  next.pool_.assign(candidates[0].data(), candidates[0].data() + candidates.size() * next.size());
  *this = std::move(next);
}

void Space::require_dimension(Index d) const {
  require(d == size(), "d is ", d, ", but the space has ", size(), " parameters");
}

void Space::require_readable(const Points& x) const {
  require_dimension(x.dimension());
  for (Index j = 0; j < size(); ++j) {
    const Variable& variable = variables_[j];
    for (Index i = 0; i < x.size(); ++i) {
      const double value = x[i][j];
      require(variable.kind != Variable::Kind::log || value > 0, "'", variable.name, "' is ", value,
              " in row ", i, "; it is log-scaled, and must be positive");
      require(variable.kind != Variable::Kind::categorical ||
                  (value >= 0 && value <= variable.high && value == std::floor(value)),
              "'", variable.name, "' is ", value, " in row ", i, "; its categories are 0 to ",
              variable.high);
    }
  }
}

}  // namespace kriga::impl
