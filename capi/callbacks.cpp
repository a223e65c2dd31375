#include "boundary.hpp"

namespace kriga::impl {
namespace {

void go_on_if(bool going, std::string_view callback, int32_t answer) {
  if (!going)
    fail(Cause::aborted, "aborted by the ", callback, " callback, which returned ", answer);
}

}  // namespace

Progress adapt(kriga_progress_fn progress, void* user) {
  if (progress == nullptr) return {};
  return [progress, user](Report entries) {
    const kriga_report so_far{std::move(entries)};
    const int32_t answer = progress(&so_far, user);
    go_on_if(answer == KRIGA_CONTINUE || answer == KRIGA_STOP, "progress", answer);
    return answer == KRIGA_CONTINUE;
  };
}

std::function<std::optional<double>(ConstSpan)> adapt(kriga_objective_fn objective, void* user) {
  return [objective, user](ConstSpan x) {
    double value = std::numeric_limits<double>::quiet_NaN();
    const int32_t answer = objective(x.data(), std::ssize(x), &value, user);
    go_on_if(answer == KRIGA_CONTINUE || answer == KRIGA_STOP, "objective", answer);
    return answer == KRIGA_CONTINUE ? std::optional(value) : std::nullopt;
  };
}

Callbacks adapt(kriga_loss_fn loss, kriga_penalty_fn penalty, void* user) {
  Callbacks callbacks;
  if (loss != nullptr) {
    callbacks.loss = [loss, user](ConstSpan f, ConstSpan y, Span out) {
      const int32_t answer = loss(f.data(), y.data(), std::ssize(f), out.data(), user);
      go_on_if(answer == KRIGA_CONTINUE, "loss", answer);
    };
  }
  if (penalty != nullptr) {
    callbacks.penalty = [penalty, user](ConstSpan p, ConstSpan theta, Span out) {
      const int32_t answer =
          penalty(p.data(), std::ssize(p), theta.data(), std::ssize(theta), out.data(), user);
      go_on_if(answer == KRIGA_CONTINUE, "penalty", answer);
    };
  }
  return callbacks;
}

}  // namespace kriga::impl
