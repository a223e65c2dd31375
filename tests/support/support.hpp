// What the tests share: seeded data, finite differences, and matchers for errors.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/matrix.hpp"
#include "kriga/kriga.hpp"

namespace kriga::test {

using impl::ConstSpan;
using impl::Index;
using impl::Vector;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

inline auto near(const Vector& expected, double tolerance) {
  return ::testing::Pointwise(::testing::DoubleNear(tolerance), expected);
}

Vector uniform(Index count, unsigned seed, double low = -1, double high = 1);
Vector normal(Index count, unsigned seed);
impl::Matrix random_matrix(Index rows, Index cols, unsigned seed);
Vector entries(impl::ConstView a);  // column by column
Vector naive_product(impl::ConstView a, impl::ConstView b, bool transpose_b = false);

// Readings at contiguous points.
struct Sample {
  Vector x;
  Index d = 1;
  Vector y;
  Vector noise = {};

  [[nodiscard]] Index size() const { return std::ssize(y); }
  [[nodiscard]] ConstSpan point(Index i) const { return ConstSpan(x).subspan(i * d, d); }
  [[nodiscard]] Data data() const { return {{x, d}, y, noise}; }
  [[nodiscard]] Sample without(Index i) const;
};

// A smooth function of the first two inputs, plus noise, on [−1, 1]ᵈ.
Sample smooth_sample(Index n, Index d, unsigned seed, double noise_sd = 0.1);

// A CSV file with a header, target last.
Sample read_sample(const std::string& path);
std::string source_path(const std::string& relative);

// Zero mean and this noise variance.
Options fixed(const std::string& kernel, double noise_variance);

// The gradient of f at x, by central differences of fourth order.
Vector differences(const std::function<double(const Vector&)>& f, const Vector& x,
                   double step = 1e-4);

// The message of the error that `call` throws, or a note that it threw none.
std::string message_of(const std::function<void()>& call);

// Runs `test` once with each instruction set that this processor has.
void with_each_instruction_set(const std::function<void()>& test);

double mean_log_density(const Gp& gp, const Sample& test);

}  // namespace kriga::test
