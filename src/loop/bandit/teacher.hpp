// From a bandit's cells to a model of them. A reward's noise variance comes from the squares within
// cells. The model's own noise is what a cell's mean has beyond that, however heavy the cell is.
#pragma once

#include "loop/bandit/forecast.hpp"
#include "loop/surrogate.hpp"

namespace kriga::impl {

struct BanditLesson : Lesson {
  double spread = 0;  // of the cells' means, when it was learned
  double guess = 0;   // of a reward's noise variance; it counts as one degree of freedom
  double noise = 0;   // that variance, when it was learned
};

class Teacher {
 public:
  Teacher(Arms arms, const Options& options);

  [[nodiscard]] const Arms& arms() const { return arms_; }
  [[nodiscard]] bool labels() const { return labels_; }  // the likelihood is a link

  [[nodiscard]] BanditLesson learn(const Cells& cells, Index context_size, Index revision,
                                   const BanditLesson& before) const;
  // With no lesson yet, θ is the model's start.
  [[nodiscard]] Forecast forecast(const Cells& cells, ConstSpan context,
                                  const BanditLesson& lesson) const;
  [[nodiscard]] std::shared_ptr<const Model> model(const Cells& cells, Index context_size,
                                                   const std::string& kernel) const;

  // Whether the rewards have a size that the lesson was not made for.
  [[nodiscard]] static bool outgrown(const BanditLesson& lesson, const Cells& cells);

 private:
  struct Task {
    Cells cells;  // with the weights that they deserve
    Data readings;
    Modeller modeller;
    double noise;
  };
  [[nodiscard]] Task task(const Cells& cells, Index context_size, double guess, Index most) const;
  [[nodiscard]] double noise_of(const Cells& cells, double guess) const;
  [[nodiscard]] Cells discounted(Cells cells, double noise) const;
  [[nodiscard]] std::string likelihood(double noise, double size, Index context_size) const;
  [[nodiscard]] std::vector<std::string> kernels(Index context_size) const;
  [[nodiscard]] Matrix cover(ConstView x) const;

  Arms arms_;
  Options options_;  // of the scope gp
  bool labels_;
  Interval stated_{0, infinity};  // the caller's bounds on a reward's noise variance
};

}  // namespace kriga::impl
