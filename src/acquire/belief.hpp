// What each component would know of f at a menu's points, once the picks so far had been read.
//
// Variances do not depend on the values that will be read. For the means, each pick is believed to
// read the mixture's mean: a lone component's mean stays, and a mixture's means draw together. A
// label is taken for a reading with the noise that leaves the variance to be expected after it.
#pragma once

#include <optional>

#include "acquire/lazy_normal.hpp"
#include "acquire/menu.hpp"
#include "posterior/predictor.hpp"

namespace kriga::impl {

class Belief {
 public:
  // The noise is that of a new reading, or else each component's own. n² flops for each point.
  Belief(const Posterior& given, const Menu& points, Index most_picks, std::optional<double> noise);

  const Posterior& posterior;
  const Menu& menu;

  [[nodiscard]] Index size() const { return posterior.size(); }
  [[nodiscard]] const LazyNormal& operator[](Index c) const { return parts_[c].f; }
  [[nodiscard]] double weight(Index c) const { return posterior.weights[c]; }
  [[nodiscard]] double noise(Index c) const { return parts_[c].noise; }  // never 0
  [[nodiscard]] const std::vector<Index>& picks() const { return picks_; }
  [[nodiscard]] Index most_picks() const { return most_picks_; }

  // Σ w g(μ, σ²) over the components, at point i.
  template <class G>
  [[nodiscard]] double average(Index i, const G& g) const {
    double sum = 0;
    for (Index c = 0; c < size(); ++c)
      sum += weight(c) * g(parts_[c].f.mean[i], parts_[c].f.variance[i]);
    return sum;
  }
  [[nodiscard]] double mean(Index i) const {
    return average(i, [](double mu, double /*variance*/) { return mu; });
  }

  void pick(Index i);
  void catch_up(Index band, int worker);
  void catch_up_all();
  [[nodiscard]] double flops_to_catch_up(Index band) const;

  // Runs task(index, worker) on as many threads as the flops of all the tasks are worth.
  void share_out(Index count, double flops, const std::function<void(Index, int)>& task) const;
  [[nodiscard]] Predictor& predictor(int worker);  // for a band

 private:
  struct Part {
    LazyNormal f;
    double noise = 0;
    std::vector<Anchors> picks = {};  // a panel's in each
  };

  void start(std::optional<double> noise);
  void anchor(Index c, Index i);
  // A band's v and then t, if they are kept.
  [[nodiscard]] View whitened(Index c, Index band) const;
  [[nodiscard]] double noise_at(const Part& part, Index i) const;

  Index most_picks_;
  std::vector<Part> parts_;
  Storage whitened_;
  std::vector<Index> picks_;
  std::vector<std::unique_ptr<Predictor>> predictors_;
};

}  // namespace kriga::impl
