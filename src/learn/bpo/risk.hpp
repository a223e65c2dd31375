// The risk R(θ) = (1/n) Σᵢ E[loss(fᵢ, yᵢ)], where fᵢ follows the posterior at θ given all the
// readings, or all but yᵢ.
#pragma once

#include <memory>

#include "learn/bpo/loss.hpp"
#include "learn/bpo/nodes.hpp"
#include "learn/bpo/region.hpp"
#include "learn/monitor.hpp"

namespace kriga::impl {

enum class Validation { in_sample, leave_one_out };

// The penalty ∫ (first · θ + second · θ²) p dθ, with a weight for each hyperparameter.
struct MomentWeights {
  Vector first;
  Vector second;
};

// The work of one evaluation.
double risk_flops(const Model& model, Index n);

class Risk {
 public:
  struct Definition {
    Loss loss;
    Validation validation;
    MomentWeights moments;
  };

  Risk(const Model& model, const Data& data, const Region& region, const Definition& definition,
       Monitor& monitor, int thread_limit);
  ~Risk();
  Risk(const Risk&) = delete;
  Risk& operator=(const Risk&) = delete;

  // That may evaluate nodes side by side. A caller's loss keeps all nodes on the calling thread.
  [[nodiscard]] int threads() const { return static_cast<int>(workers_.size()); }

  // Once this holds, the evaluations do nothing. It waits for a node that can carry the mass.
  [[nodiscard]] bool stopped() const { return monitor_.stopped() && any_success_; }
  // Within one task, a classifier's node may start from the sites of the node that it `follows`.
  void evaluate(Node& node, int worker, bool follows);
  void evaluate_all(std::span<Node> nodes);

  [[nodiscard]] Index failures() const { return failures_; }

 private:
  struct Worker;
  struct Solved;
  Worker& worker_at(int worker);
  void evaluate_runs(std::span<Node> nodes);
  void evaluate_family(std::span<Node* const> family, int worker);
  [[nodiscard]] Marginal marginal(const Solved& solved, Validation validation, Index i) const;
  void score(Node& node, const Solved& solved, int worker);

  const Model& model_;
  const Data& data_;
  const Region& region_;
  const Definition& definition_;
  Monitor& monitor_;
  int threads_within_;  // one evaluation
  Index variance_;      // the hyperparameter that multiplies all of K, or −1
  std::vector<std::unique_ptr<Worker>> workers_;
  std::atomic<Index> failures_ = 0;
  std::atomic<bool> any_success_ = false;
};

}  // namespace kriga::impl
