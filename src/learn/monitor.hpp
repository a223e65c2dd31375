// Counts a fit's evaluations across threads, and keeps the caller's progress callback informed.
#pragma once

#include <atomic>
#include <limits>
#include <mutex>

#include "core/report.hpp"
#include "model/model.hpp"
#include "posterior/component.hpp"

namespace kriga::impl {

class Monitor {
 public:
  Monitor(const Model& model, const Progress& progress) : model_(model), progress_(progress) {}

  // Notes one evaluation, which failed if the score is not finite. Worker 0 is the calling thread,
  // and alone runs the callback.
  void record(const Component& component, double score, int worker);

  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] Index evaluations() const { return evaluations_; }

 private:
  struct Best {
    Index n = 0;  // scores compare only on the same points
    double score = -std::numeric_limits<double>::infinity();
    double log_evidence = score;
    Vector theta = {};
  };

  const Model& model_;
  const Progress& progress_;
  std::atomic<Index> evaluations_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  Best best_;
};

}  // namespace kriga::impl
