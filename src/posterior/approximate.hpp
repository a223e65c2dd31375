// Inference for classifiers: sweeps that move all the sites at once, until they are a fixed point.
//
// A sweep factorises K + Σ, with Σ the sites' variances. That is as stable as the textbook's
// I + Σ^−½ K Σ^−½, because Cholesky's errors do not depend on a diagonal scaling.
#pragma once

#include "posterior/inference.hpp"

namespace kriga::impl {

enum class Accuracy {
  search,    // enough to compare one θ with another; a failure to get there fails that θ
  full,      // or as near as the model's limit on sweeps allows
  as_given,  // the sites stay as they are
};

class ApproximateInference : public Inference {
 public:
  [[nodiscard]] bool try_condition(ConstSpan theta) final;

 protected:
  // `rough` is the mismatch at which the evidence and its gradient are good enough for a search.
  ApproximateInference(const Model& model, const Data& data, int thread_limit, Accuracy accuracy,
                       double rough);

  // What a method makes of one label, given the posterior under the present sites.
  struct Local {
    Site site;            // the one that it asks for
    double variance;      // of f there, or a bound on it: the unit in which sites are compared
    double log_evidence;  // what the label adds to the evidence of the sites as readings
  };

  virtual void examine(std::span<Local> locals) = 0;
  // Moves the sites. `sweep` counts from 0 at each θ.
  virtual void advance(std::span<const Local> locals, Index sweep) = 0;
  [[nodiscard]] virtual Site first_site(Index i) const = 0;

  // The site that has about this precision, and draws N(mean, variance) with this slope of log p.
  [[nodiscard]] Site site_for(Index i, double precision, double slope, double mean,
                              double variance) const;
  // Any smaller precision has no effect, and would cost the cavity's variance its digits.
  [[nodiscard]] double least_precision(Index i) const { return 1e-9 / (1 + prior_[i]); }
  // The posterior mean of f at reading i.
  [[nodiscard]] double mean_at(Index i) const {
    return component_.sites[i].value - component_.alpha[i] / component_.sites[i].precision;
  }
  // How one site's wish would change its own marginal.
  struct Change {
    double variance;  // as a share of itself
    double mean;      // in standard deviations
  };
  [[nodiscard]] Change change(Index i, const Local& local) const;
  [[nodiscard]] bool solve_sites();  // with the present factor; O(n²)

  const Link& link_;
  Vector prior_;  // variances of f

 private:
  void prepare(ConstSpan theta);
  [[nodiscard]] bool factorize(bool first);
  [[nodiscard]] double mismatch() const;
  [[nodiscard]] bool iterate();

  Accuracy accuracy_;
  double tolerance_;
  Strips k_;
  std::vector<Local> locals_;
};

}  // namespace kriga::impl
