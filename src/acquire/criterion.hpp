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
  bool has_threshold = false;
  bool needs_mixture = false;
};

std::vector<std::string_view> selection_criteria();
std::string criteria_that(bool CriterionKind::* have);        // for a message
const CriterionKind& criterion_named(std::string_view name);  // which must be one of those

// Those that keep a state, each in its own file.
std::unique_ptr<Criterion> make_mutual_information(Belief& belief, double threshold);
std::unique_ptr<Criterion> make_integrated_variance(Belief& belief, double threshold);
std::unique_ptr<Criterion> make_epig(Belief& belief, double threshold);
double mutual_information_doubles(const Sizes& s);
double integrated_variance_doubles(const Sizes& s);
double epig_doubles(const Sizes& s);

}  // namespace kriga::impl
