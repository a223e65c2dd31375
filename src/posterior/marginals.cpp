#include "posterior/marginals.hpp"

#include <functional>
#include <optional>

#include "core/parallel.hpp"
#include "numerics/normal.hpp"
#include "posterior/predictor.hpp"

namespace kriga::impl {
namespace {

constexpr Index most_unshared = 96;  // points that the calling thread takes alone

struct Wanted {
  Quantity quantity;
  bool variance = true;
  bool mean_gradient = false;
  bool variance_gradient = false;
};

// Every component's predictions at a batch of points.
class Batch : public Scratch {
 public:
  Batch(const Posterior& posterior, Index capacity)
      : posterior_(posterior),
        predictor_(posterior, capacity),
        x_(capacity, posterior.data->dimension()),
        column_(capacity),
        means_(posterior.size() * capacity),
        variances_(means_.size()),
        partials_(posterior.size(), 2) {}

  // A larger one, which is as ready for gradients as this is.
  [[nodiscard]] std::unique_ptr<Batch> grown(Index capacity) const {
    auto larger = std::make_unique<Batch>(posterior_, capacity);
    larger->make_room(!mean_gradients_.empty(), !variance_gradients_.empty());
    return larger;
  }

  [[nodiscard]] Index capacity() const { return x_.rows; }
  [[nodiscard]] View points(Index count) const { return x_.row_range(0, count); }

  void predict(const Wanted& wanted, Index count) {
    make_room(wanted.mean_gradient, wanted.variance_gradient);
    const Span column = Span(column_).first(count);
    for (Index c = 0; const Component& component : posterior_.components) {
      predictor_.means(component, points(count), column);
      copy(as_row(column), slot(means_, c, 1, count));
      if (wanted.mean_gradient) {
        predictor_.mean_gradients(component, slot(mean_gradients_, c, x_.cols, count));
      }
      if (wanted.variance) {
        predictor_.variances(component, column);
        const double noise = wanted.quantity == Quantity::observed ? component.noise_variance() : 0;
        for (double& variance : column) variance += noise;
        copy(as_row(column), slot(variances_, c, 1, count));
      }
      if (wanted.variance_gradient) {
        predictor_.variance_gradients(component, slot(variance_gradients_, c, x_.cols, count));
      }
      ++c;
    }
  }

  void add_noise(Index i, double noise) {
    for (Index c = 0; c < posterior_.size(); ++c) variances_[i * posterior_.size() + c] += noise;
  }

  [[nodiscard]] NormalMixture mixture(Index i) const {
    const Index size = posterior_.size();
    return {posterior_.weights, ConstSpan(means_).subspan(i * size, size),
            ConstSpan(variances_).subspan(i * size, size)};
  }

  // Σ w ∇μ.
  void mean_gradient(Index i, Span out) const {
    std::ranges::fill(out, 0);
    for (Index c = 0; c < posterior_.size(); ++c)
      add(posterior_.weights[c], mean_gradients_, i, c, out);
  }

  // Σ w (∇σ² + 2 (μ − μ̄) ∇μ).
  void variance_gradient(Index i, Span out) const {
    const NormalMixture point = mixture(i);
    const double centre = point.mean();
    std::ranges::fill(out, 0);
    for (Index c = 0; c < posterior_.size(); ++c) {
      add(point.weights[c], variance_gradients_, i, c, out);
      add(2 * point.weights[c] * (point.means[c] - centre), mean_gradients_, i, c, out);
    }
  }

  // The functional's value. Its gradient is added to `out`.
  [[nodiscard]] double chain(const Functional& functional, Index i, Span out) const {
    const double value = functional(mixture(i), partials_.col(0), partials_.col(1));
    for (Index c = 0; c < posterior_.size(); ++c) {
      add(partials_(c, 0), mean_gradients_, i, c, out);
      add(partials_(c, 1), variance_gradients_, i, c, out);
    }
    return value;
  }

 private:
  void make_room(bool for_means, bool for_variances) {
    if (for_means) mean_gradients_.resize(means_.size() * x_.cols);
    if (for_variances) variance_gradients_.resize(means_.size() * x_.cols);
  }

  // Results lie point by point, then component by component, `size` numbers each.
  View slot(Vector& results, Index c, Index size, Index count) const {
    return {results.data() + c * size, size, count, posterior_.size() * size};
  }

  void add(double weight, const Vector& gradients, Index i, Index c, Span out) const {
    const Index first = (i * posterior_.size() + c) * x_.cols;
    for (Index j = 0; j < x_.cols; ++j) out[j] += weight * gradients[first + j];
  }

  const Posterior& posterior_;
  Predictor predictor_;
  Matrix x_;
  Vector column_;
  Vector means_;
  Vector variances_;
  Matrix partials_;
  Vector mean_gradients_;
  Vector variance_gradients_;
};

// Calls use(batch, index in the batch, index among all) for each of `count` points, which
// load(first, rows) supplies.
template <class Load, class Use>
void for_each_point(const Posterior& posterior, const Wanted& wanted, Index count, const Load& load,
                    const Use& use) {
  const auto run = [&](Batch& batch, Index first, Index size) {
    load(first, batch.points(size));
    batch.predict(wanted, size);
    for (Index i = 0; i < size; ++i) use(batch, i, first + i);
  };
  if (count == 0) return;
  if (count <= most_unshared) {  // the posterior keeps the memory for the next such call
    std::unique_ptr<Batch> batch(static_cast<Batch*>(posterior.scratch.take().release()));
    if (!batch) batch = std::make_unique<Batch>(posterior, count);
    if (batch->capacity() < count) batch = batch->grown(count);
    run(*batch, 0, count);
    return posterior.scratch.put(std::move(batch));
  }
  const auto n = static_cast<double>(posterior.data->size());
  const double each = n * ((wanted.variance ? n : 0) + posterior.model->kernel().flops());
  const int threads =
      threads_for(each * static_cast<double>(count * posterior.size()), posterior.thread_limit);
  const Index batch_size = posterior.components[0].factor.batch_size(count);
  std::vector<std::unique_ptr<Batch>> batches(threads);
  parallel_for(ceil_div(count, batch_size), threads, [&](Index task, int worker) {
    auto& batch = batches[worker];
    if (!batch) batch = std::make_unique<Batch>(posterior, std::min(count, batch_size));
    run(*batch, task * batch_size, std::min(batch_size, count - task * batch_size));
  });
}

template <class Use>
void for_each_point(const Posterior& posterior, const Wanted& wanted, const Points& x,
                    const Use& use) {
  const auto load = [&x](Index first, View rows) { x.copy_to(first, rows); };
  for_each_point(posterior, wanted, x.size(), load, use);
}

template <class Use>
void for_each_point(const Posterior& posterior, const Wanted& wanted, ConstView x, const Use& use) {
  const auto load = [&x](Index first, View rows) { copy(x.row_range(first, rows.rows), rows); };
  for_each_point(posterior, wanted, x.rows, load, use);
}

}  // namespace

void predict(const Posterior& posterior, const Points& x, Quantity quantity, const Moments& out) {
  require_quantity(posterior, quantity);
  const bool slopes = out.variance_gradient != nullptr;
  const Wanted wanted{quantity, slopes || out.variance != nullptr,
                      slopes || out.mean_gradient != nullptr, slopes};
  const auto row = [d = x.dimension()](double* rows, Index i) { return Span(rows + i * d, d); };
  for_each_point(posterior, wanted, x, [&](const Batch& batch, Index i, Index at) {
    if (out.mean != nullptr) out.mean[at] = batch.mixture(i).mean();
    if (out.variance != nullptr) out.variance[at] = batch.mixture(i).variance();
    if (out.mean_gradient != nullptr) batch.mean_gradient(i, row(out.mean_gradient, at));
    if (slopes) batch.variance_gradient(i, row(out.variance_gradient, at));
  });
}

void predict_quantile(const Posterior& posterior, const Points& x, Quantity quantity, double level,
                      double* quantile) {
  require_quantity(posterior, quantity);
  require_level(level);
  if (quantile == nullptr) return;
  for_each_point(posterior, {quantity}, x, [&](const Batch& batch, Index i, Index at) {
    quantile[at] = batch.mixture(i).quantile(level);
  });
}

void predict_components(const Posterior& posterior, ConstView x, View means, View variances) {
  for_each_point(posterior, {Quantity::latent}, x, [&](const Batch& batch, Index i, Index at) {
    std::ranges::copy(batch.mixture(i).means, means.col(at).begin());
    std::ranges::copy(batch.mixture(i).variances, variances.col(at).begin());
  });
}

void add_functional(const Posterior& posterior, ConstView x, const Functional& functional,
                    Span values, View gradients) {
  const bool slopes = !gradients.empty();
  const auto use = [&](const Batch& batch, Index i, Index at) {
    values[at] += slopes ? batch.chain(functional, i, gradients.col(at))
                         : functional(batch.mixture(i), {}, {});
  };
  for_each_point(posterior, {Quantity::latent, true, slopes, slopes}, x, use);
}

void predict_probability(const Posterior& posterior, const Points& x, double* probability) {
  posterior.model->require_classifier("a probability");
  if (probability == nullptr) return;
  for_each_point(posterior, {Quantity::latent}, x, [&](const Batch& batch, Index i, Index at) {
    probability[at] = posterior.model->link()->probability(batch.mixture(i));
  });
}

void log_density(const Posterior& posterior, const Data& readings, double* per_point) {
  posterior.require_dimension(readings.dimension());
  const Link* link = posterior.model->link();
  const Vector labels = link != nullptr ? as_labels(readings).y : Vector();
  if (per_point == nullptr) return;
  const auto use = [&](Batch& batch, Index i, Index at) {
    batch.add_noise(i, readings.known_noise(at));
    per_point[at] = link != nullptr ? link->log_probability(labels[at], batch.mixture(i))
                                    : batch.mixture(i).log_density(readings.y[at]);
  };
  for_each_point(posterior, {Quantity::observed}, readings.x, use);
}

}  // namespace kriga::impl
