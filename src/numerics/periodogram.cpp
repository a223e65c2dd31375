#include "numerics/periodogram.hpp"

#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

#include "numerics/blas.hpp"

namespace kriga::impl {
namespace {

Vector centred(ConstSpan values) {
  Vector result(values.begin(), values.end());
  const double mean =
      std::reduce(result.begin(), result.end()) / static_cast<double>(values.size());
  for (double& value : result) value -= mean;
  return result;
}

}  // namespace

double dominant_period(ConstSpan x, ConstSpan y, double shortest, double longest) {
  constexpr double most_frequencies = 4096;
  constexpr double per_peak = 8;  // a peak is about 1/range wide
  const Vector t = centred(x);
  const Vector r = centred(y);
  const auto [first, last] = std::ranges::minmax(t);
  if (first == last) return longest;
  const double slope = dot(t, r) / dot(t, t);
  const double step = 1 / (per_peak * (last - first));
  const double count = std::min((1 / shortest - 1 / longest) / step + 1, most_frequencies);

  std::vector<std::complex<double>> spectrum(static_cast<std::size_t>(count));
  for (std::size_t i = 0; i < t.size(); ++i) {
    const double angle = 2 * std::numbers::pi * t[i];
    const std::complex<double> turn = std::polar(1.0, angle * step);
    std::complex<double> wave = (r[i] - slope * t[i]) * std::polar(1.0, angle / longest);
    for (auto& sum : spectrum) {
      sum += wave;
      wave *= turn;
    }
  }
  const auto peak = std::ranges::max_element(spectrum, {}, [](auto z) { return std::norm(z); });
  return 1 / (1 / longest + step * static_cast<double>(peak - spectrum.begin()));
}

}  // namespace kriga::impl
