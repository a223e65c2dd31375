// What a study may vary and what it measures, as the caller declared them. Each change is checked.
#pragma once

#include <string>

#include "model/data.hpp"
#include "optimize/local.hpp"

namespace kriga::impl {

struct Variable {
  enum class Kind { real, log, stepped, categorical };

  std::string name;
  Kind kind;
  double low;
  double high;
  double step = 0;  // between a discrete variable's values
};

// An outcome besides the objective, which must lie in a range.
struct Measured {
  std::string name;
  double low;
  double high;
};

class Space {
 public:
  void add(Variable variable);
  void add(Measured measured);
  // It has a coefficient for each variable so far, and any later variable has 0.
  void constrain(Slab slab);
  // If there are no variables yet, each column becomes a real one.
  void set_pool(const Points& candidates);

  [[nodiscard]] Index size() const { return std::ssize(variables_); }
  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  [[nodiscard]] const std::vector<Measured>& measured() const { return measured_; }
  [[nodiscard]] const std::vector<Slab>& slabs() const { return slabs_; }
  [[nodiscard]] const Vector& pool() const { return pool_; }  // contiguous rows, or none

  void require_dimension(Index d) const;
  // Refuses points that a model cannot take. They need not be within the bounds.
  void require_readable(const Points& x) const;

 private:
  void require_new(std::string_view name) const;

  std::vector<Variable> variables_;
  std::vector<Measured> measured_;
  std::vector<Slab> slabs_;
  Vector pool_;
};

}  // namespace kriga::impl
