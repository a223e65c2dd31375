// Counts a fit's evaluations across threads, holds it to its budget, and keeps the caller's
// progress callback informed.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>

#include "core/report.hpp"
#include "model/model.hpp"
#include "optimize/local.hpp"

namespace kriga::impl {

// A failed one keeps its −∞.
struct Evaluation {
  Index n = 0;  // scores compare only on the same points
  ConstSpan theta = {};
  double score = -infinity;
  double log_evidence = score;
};

class Monitor {
 public:
  Monitor(const Model& model, const Progress& progress, double seconds)
      : model_(model), progress_(progress), seconds_(seconds) {}

  // Stops at this many evaluations in all; 0 lifts the limit. For a result that does not depend on
  // the threads, evaluations must then be made one after another.
  void limit(Index evaluations) { limit_ = evaluations; }
  [[nodiscard]] bool limited() const { return limit_ > 0; }

  // Worker 0 is the calling thread, and alone runs the callback.
  void record(const Evaluation& evaluation, int worker);

  [[nodiscard]] bool stopped() const { return ending(Ending::converged) != Ending::converged; }
  // Why this stopped the fit, or else the learner's own ending.
  [[nodiscard]] Ending ending(Ending own) const;
  [[nodiscard]] Index evaluations() const { return evaluations_; }

 private:
  const Model& model_;
  const Progress& progress_;
  double seconds_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Index limit_ = 0;
  std::atomic<Index> evaluations_ = 0;
  std::atomic<Ending> cut_ = Ending::converged;  // until the clock or the callback cuts in
  std::mutex mutex_;
  Evaluation best_;
  Vector best_theta_;
};

}  // namespace kriga::impl
