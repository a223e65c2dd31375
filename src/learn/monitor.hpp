// Counts a fit's evaluations across threads, and keeps the caller's progress callback informed.
#pragma once

#include <atomic>
#include <limits>
#include <mutex>

#include "core/report.hpp"
#include "model/model.hpp"

namespace kriga::impl {

// A failed one keeps its −∞.
struct Evaluation {
  Index n = 0;  // scores compare only on the same points
  ConstSpan theta = {};
  double score = -std::numeric_limits<double>::infinity();
  double log_evidence = score;
};

class Monitor {
 public:
  Monitor(const Model& model, const Progress& progress) : model_(model), progress_(progress) {}

  // Worker 0 is the calling thread, and alone runs the callback.
  void record(const Evaluation& evaluation, int worker);

  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] Index evaluations() const { return evaluations_; }

 private:
  const Model& model_;
  const Progress& progress_;
  std::atomic<Index> evaluations_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  Evaluation best_;
  Vector best_theta_;
};

}  // namespace kriga::impl
