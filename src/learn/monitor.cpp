#include "learn/monitor.hpp"

namespace kriga::impl {

void Monitor::record(const Component& component, double score, int worker) {
  ++evaluations_;
  if (!progress_) return;
  std::unique_lock lock(mutex_);
  const Index n = component.factor.size();
  if (n != best_.n) best_ = {.n = n, .theta = component.theta};
  if (score > best_.score) best_ = {n, score, component.log_evidence, component.theta};
  if (worker != 0) return;

  Report so_far;
  so_far.add("evaluations", static_cast<double>(evaluations_));
  so_far.add("n", static_cast<double>(n));
  so_far.add("log_evidence", best_.log_evidence);
  so_far.add("objective", best_.score);
  so_far.add("theta", best_.theta);
  so_far.add("kernel", model_.kernel_text(best_.theta));
  lock.unlock();
  try {
    stopped_ = !progress_(std::move(so_far));
  } catch (...) {
    stopped_ = true;
    throw;
  }
}

}  // namespace kriga::impl
