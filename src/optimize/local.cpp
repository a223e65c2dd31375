#include "optimize/local.hpp"

#include <nlopt.h>

#include <cmath>
#include <exception>
#include <memory>
#include <new>

#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

// Keeps the best finite point itself, for NLopt's result and status can mislead.
class Search {
 public:
  Search(const Objective& objective, const Box& box, const SearchLimits& limits)
      : objective_(objective), box_(box), limits_(limits) {}

  Minimum from(Vector start) && {
    for (std::size_t i = 0; i < start.size(); ++i) {
      start[i] = std::clamp(start[i], box_.low[i], box_.high[i]);
    }
    best_ = {start, infinity, Vector(start.size())};
    evaluate(start);
    // A step of minus the gradient gains at most its square. A run can end on one short step, so
    // another starts afresh while the slope is still steep.
    double before = infinity;
    double steep = std::sqrt(limits_.tolerance);
    while (ending_ == Ending::converged && best_.value < before - limits_.tolerance &&
           slope() > steep) {
      before = best_.value;
      steep = 10 * std::sqrt(limits_.tolerance);
      descend();
    }
    return {std::move(best_.x), best_.value, ending_, limits_.tolerance};
  }

 private:
  struct Sample {
    Vector x;
    double value = infinity;
    Vector gradient;
  };

  // SLSQP needs fewer evaluations, but its steps cost the cube of the dimension.
  void descend() {
    constexpr std::size_t most_dense = 40;
    if (best_.x.size() <= most_dense || !box_.slabs.empty() || !run("LD_LBFGS")) run("LD_SLSQP");
  }

  // False if this build of NLopt lacks the algorithm.
  bool run(const char* algorithm) {
    constexpr double first_step = 2;
    constexpr unsigned remembered_steps = 30;  // unset, L-BFGS takes 20 MiB
    Vector x = best_.x;
    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> owner(
        nlopt_create(nlopt_algorithm_from_string(algorithm), x.size()), nlopt_destroy);
    optimizer_ = owner.get();
    if (optimizer_ == nullptr) throw std::bad_alloc();
    // Both algorithms begin with a step of minus the gradient, so the objective is scaled.
    unit_ = std::max(limits_.curvature, slope() / first_step);
    origin_ = best_.value;
    last_ = best_;
    last_gain_ = evaluations_;
    nlopt_set_min_objective(optimizer_, callback, this);
    nlopt_set_lower_bounds(optimizer_, box_.low.data());
    nlopt_set_upper_bounds(optimizer_, box_.high.data());
    add_slabs();
    nlopt_set_ftol_abs(optimizer_, limits_.tolerance / unit_);
    nlopt_set_vector_storage(optimizer_, remembered_steps);
    double value = 0;
    const nlopt_result result = nlopt_optimize(optimizer_, x.data(), &value);
    if (failure_) std::rethrow_exception(failure_);
    if (result == NLOPT_OUT_OF_MEMORY) throw std::bad_alloc();
    return result != NLOPT_INVALID_ARGS;
  }

  template <int Side>
  static double overshoot(unsigned size, const double* x, double* gradient, void* given) noexcept {
    const Slab& slab = *static_cast<const Slab*>(given);
    for (unsigned i = 0; gradient != nullptr && i < size; ++i) gradient[i] = Side * slab.a[i];
    return Side * (dot(slab.a, {x, size}) - (Side > 0 ? slab.high : slab.low));
  }

  void add_slabs() {
    for (const Slab& slab : box_.slabs) {
      void* given = const_cast<Slab*>(&slab);
      const auto add = [&](auto adder, nlopt_func function) {
        if (adder(optimizer_, function, given, 1e-9) == NLOPT_OUT_OF_MEMORY) throw std::bad_alloc();
      };
      if (slab.low == slab.high) add(nlopt_add_equality_constraint, overshoot<1>);
      if (slab.low == slab.high) continue;
      if (slab.high < infinity) add(nlopt_add_inequality_constraint, overshoot<1>);
      if (slab.low > -infinity) add(nlopt_add_inequality_constraint, overshoot<-1>);
    }
  }

  // No exception may cross NLopt's frames.
  static double callback(unsigned size, const double* x, double* gradient, void* self) noexcept {
    constexpr double wall = 1e6;  // a line search backs away from this, but not from ∞
    auto& search = *static_cast<Search*>(self);
    try {
      if (!search.failure_) search.evaluate({x, size});
    } catch (...) {
      search.failure_ = std::current_exception();
    }
    if (search.failure_ || search.ending_ != Ending::converged || search.stalled()) {
      nlopt_force_stop(search.optimizer_);
    }
    for (unsigned i = 0; gradient != nullptr && i < size; ++i) {
      gradient[i] = search.last_.gradient[i] / search.unit_;
    }
    return std::min((search.last_.value - search.origin_) / search.unit_, wall);
  }

  // SLSQP asks for a point's value and then again for its gradient; that is one evaluation.
  void evaluate(ConstSpan x) {
    if (ending_ != Ending::converged || (evaluations_ > 0 && std::ranges::equal(x, last_.x)))
      return;
    const auto is_finite = [](double value) { return std::isfinite(value); };
    last_.x.assign(x.begin(), x.end());
    last_.gradient.assign(x.size(), 0);
    last_.value = infinity;
    if (evaluations_++ == limits_.evaluations) {
      ending_ = Ending::evaluation_limit;
    } else if (std::ranges::all_of(x, is_finite)) {
      const std::optional<double> value = objective_(x, last_.gradient);
      if (!value) ending_ = Ending::stopped;
      last_.value = value.value_or(infinity);
    }
    if (!is_finite(last_.value) || !std::ranges::all_of(last_.gradient, is_finite)) {
      last_ = {last_.x, infinity, Vector(x.size())};
    }
    if (last_.value < best_.value - limits_.tolerance) last_gain_ = evaluations_;
    if (last_.value < best_.value) best_ = last_;
  }

  // Where rounding makes the objective rough, NLopt's own test may never pass.
  [[nodiscard]] bool stalled() const {
    constexpr Index patience = 20;
    return evaluations_ - last_gain_ > patience;
  }

  // The length of the gradient at the best point, less what pushes against a bound.
  [[nodiscard]] double slope() const {
    constexpr double touching = 1e-9;
    double length = 0;
    for (std::size_t i = 0; i < best_.x.size(); ++i) {
      const double room =
          best_.gradient[i] > 0 ? best_.x[i] - box_.low[i] : box_.high[i] - best_.x[i];
      if (room > touching) length = std::hypot(length, best_.gradient[i]);
    }
    return length;
  }

  const Objective& objective_;
  const Box& box_;
  const SearchLimits& limits_;
  nlopt_opt optimizer_ = nullptr;
  double origin_ = 0;
  double unit_ = 1;
  Sample last_;
  Sample best_;
  Index evaluations_ = 0;
  Index last_gain_ = 0;  // the evaluation that made it
  Ending ending_ = Ending::converged;
  std::exception_ptr failure_;
};

}  // namespace

Minimum minimize(const Objective& objective, Vector start, const Box& box,
                 const SearchLimits& limits) {
  return Search(objective, box, limits).from(std::move(start));
}

}  // namespace kriga::impl
