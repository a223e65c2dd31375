#include "learn/monitor.hpp"

namespace kriga::impl {

void Monitor::record(const Evaluation& evaluation, int worker) {
  ++evaluations_;
  if (std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count() >= seconds_)
    cut_ = Ending::time_limit;
  if (!progress_ || cut_ != Ending::converged) return;
  std::unique_lock lock(mutex_);
  if (evaluation.n != best_.n || evaluation.score > best_.score || best_theta_.empty()) {
    best_ = evaluation;
    best_theta_.assign(evaluation.theta.begin(), evaluation.theta.end());
  }
  if (worker != 0) return;

  Report so_far;
  so_far.add("evaluations", static_cast<double>(evaluations_));
  so_far.add("n", static_cast<double>(best_.n));
  so_far.add("log_evidence", best_.log_evidence);
  so_far.add("objective", best_.score);
  so_far.add("theta", best_theta_);
  so_far.add("kernel", model_.kernel_text(best_theta_));
  lock.unlock();
  try {
    if (!progress_(std::move(so_far))) cut_ = Ending::stopped;
  } catch (...) {
    cut_ = Ending::stopped;
    throw;
  }
}

Ending Monitor::ending(Ending own) const {
  if (cut_ != Ending::converged) return cut_;
  return limited() && evaluations_ >= limit_ ? Ending::evaluation_limit : own;
}

}  // namespace kriga::impl
