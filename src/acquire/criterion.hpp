// What a pick would gain, given a belief. docs/design.md has the definitions.
#pragma once

#include <memory>

#include "acquire/belief.hpp"

namespace kriga::impl {

class Criterion {
 public:
  explicit Criterion(Belief& belief) : belief_(belief) {}
  Criterion(const Criterion&) = delete;
  Criterion& operator=(const Criterion&) = delete;
  virtual ~Criterion() = default;

  // Takes in the belief's new picks. It comes before any scoring.
  virtual void prepare() {}
  // The gains of a band that has caught up. Bands may be scored side by side.
  virtual void score(Index band, Span gains) = 0;
  [[nodiscard]] virtual double flops() const { return 30; }  // of one gain, for each component
  // Whether no pick can raise a gain, so that an old one is an upper bound.
  [[nodiscard]] virtual bool diminishing() const { return false; }

 protected:
  Belief& belief_;
};

// The numbers of points in a selection, which may be too many to multiply as integers.
struct Sizes {
  double readings;
  double candidates;  // with the planned points
  double targets;     // 0 where they are all the candidates
  double picks;
  double components;
};

struct CriterionKind {
  enum class Serves { regression, classifiers, both };

  std::string_view name;
  Serves serves;
  std::unique_ptr<Criterion> (*make)(Belief& belief, double threshold);
  double (*doubles)(const Sizes&) = nullptr;  // that it keeps, beside the belief's
  bool has_targets = false;
  bool monotone_submodular = false;
};

extern const CriterionKind entropy_criterion;
extern const CriterionKind mutual_information_criterion;
extern const CriterionKind integrated_variance_criterion;
extern const CriterionKind straddle_criterion;
extern const CriterionKind disagreement_criterion;
extern const CriterionKind bald_criterion;
extern const CriterionKind epig_criterion;

template <class Kind>
std::unique_ptr<Criterion> make_criterion(Belief& belief, double /*threshold*/) {
  return std::make_unique<Kind>(belief);
}

}  // namespace kriga::impl
