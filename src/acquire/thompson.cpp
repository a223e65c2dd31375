#include "acquire/thompson.hpp"

#include "numerics/random.hpp"
#include "numerics/weights.hpp"
#include "posterior/conditioning.hpp"
#include "posterior/joint.hpp"

namespace kriga::impl {

Posterior drawn_function(const Posterior& posterior, ConstView x, Index seed) {
  constexpr Index most = 256;
  Random random(seed, Purpose::trial, -1);
  const std::vector<Vector> theta{
      posterior.components[resample(posterior.weights, 1, random.uniform())[0]].theta};
  Posterior drawn{posterior.model, posterior.data, {}, {1}, posterior.thread_limit};
  condition_at(theta, drawn);

  const Index count = std::min(most, x.rows);
  const std::vector<Index> order = random.permutation(x.rows);
  // A negative known noise takes the likelihood's away again.
  Data values{Matrix(count, x.cols), Vector(count),
              Vector(count, -drawn.components[0].noise_variance())};
  for (Index i = 0; i < count; ++i) copy(x.row_range(order[i], 1), values.x.row_range(i, 1));
  const Vector rows = flattened(values.x);
  sample(drawn, {rows.data(), count, x.cols}, Quantity::latent, 1, seed, values.y.data());

  drawn.data = std::make_shared<const Data>(
      posterior.data->subset(random.permutation(posterior.data->size()), &values));
  condition_at(theta, drawn);
  return drawn;
}

}  // namespace kriga::impl
