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

// The power at the frequencies first + k · step, by turning each reading's phasor. O(n) each.
Vector power_spectrum(ConstSpan t, ConstSpan r, double first, double step, std::size_t count) {
  std::vector<std::complex<double>> spectrum(count);
  for (std::size_t i = 0; i < t.size(); ++i) {
    const double angle = 2 * std::numbers::pi * t[i];
    const std::complex<double> turn = std::polar(1.0, angle * step);
    std::complex<double> wave = r[i] * std::polar(1.0, angle * first);
    for (auto& sum : spectrum) {
      sum += wave;
      wave *= turn;
    }
  }
  Vector power(count);
  std::ranges::transform(spectrum, power.begin(), [](auto z) { return std::norm(z); });
  return power;
}

// Whether a frequency is one of the first few harmonics of a period, to within `width`.
bool is_harmonic(double frequency, double period, double width) {
  const double order = std::clamp(std::round(frequency * period), 1.0, 4.0);
  return std::abs(frequency - order / period) < width;
}

}  // namespace

double dominant_period(ConstSpan x, ConstSpan y, double shortest, double longest, ConstSpan taken) {
  constexpr double per_peak = 8;  // a peak is about 1/range wide
  const Vector t = centred(x);
  Vector r = centred(y);
  const auto [first, last] = std::ranges::minmax(t);
  if (first == last) return longest;
  const double slope = dot(t, r) / dot(t, t);
  for (std::size_t i = 0; i < t.size(); ++i) r[i] -= slope * t[i];

  const double width = 1 / (last - first);
  const double step = width / per_peak;
  const double cycles = std::min((1 / shortest - 1 / longest) / width,
                                 std::max(8192.0, 2 * static_cast<double>(t.size())));
  Vector power =
      power_spectrum(t, r, 1 / longest, step, static_cast<std::size_t>(cycles * per_peak) + 1);
  const auto frequency = [&](std::size_t k) { return 1 / longest + step * static_cast<double>(k); };
  for (std::size_t k = 0; k < power.size(); ++k) {
    for (const double period : taken) {
      if (is_harmonic(frequency(k), period, 2 * width)) power[k] = 0;
    }
  }
  // Evenly spaced points give each peak its aliases; the longest period is the one to believe.
  const double high = 0.9 * std::ranges::max(power);
  std::size_t peak = 0;
  while (peak + 1 < power.size() && (power[peak] < high || power[peak + 1] > power[peak])) ++peak;
  return 1 / frequency(peak);
}

}  // namespace kriga::impl
