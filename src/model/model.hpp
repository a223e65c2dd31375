// A Gaussian process prior and its likelihood, with θ left open.
#pragma once

#include "model/kernel_builder.hpp"
#include "model/link.hpp"
#include "model/mean.hpp"

namespace kriga::impl {

// How a classifier's posterior is made Gaussian.
struct Approximation {
  bool laplace = false;  // or expectation propagation
  Index most_sweeps = 200;
};

struct Formulas {
  std::string_view kernel;
  std::string_view mean;
  std::string_view likelihood;
  std::string_view hyperparameters = {};  // settings by full name, which outrank the others
  Approximation approximation = {};
  bool searched = true;  // if not, default starts and bounds may be rough
};

Formula parse_likelihood(std::string_view text);
const Link* link_of(std::string_view likelihood);  // null for Gaussian noise
std::vector<Setting> parse_hyperparameters(std::string_view text);

class Model {
 public:
  // The data give the defaults; they are not kept. A classifier's have y = ±1.
  Model(const Formulas& formulas, const Data& data);

  // With the mean's broad prior sized as a fresh model of these data would size it. O(nd).
  [[nodiscard]] Model with_mean_for(const Data& data) const;

  [[nodiscard]] const Kernel& kernel() const { return built_.kernel; }
  [[nodiscard]] const Mean& mean() const { return mean_; }
  [[nodiscard]] const ParameterTable& parameters() const { return built_.parameters; }

  // Null for regression, where the last entry of θ is the noise variance.
  [[nodiscard]] const Link* link() const { return link_; }
  [[nodiscard]] const Approximation& approximation() const { return approximation_; }
  // Each refuses the other kind of model; `call` names what was asked for.
  void require_regression(std::string_view call, std::string_view mend) const;
  void require_classifier(std::string_view call) const;

  // The kernel's coefficients at θ, and after them the noise variance, or 0.
  [[nodiscard]] Vector coefficients(ConstSpan theta) const;

  // Whether the covariance of y can be multiplied by any number without leaving the model: no
  // variance is held by the caller, and no noise is known.
  [[nodiscard]] bool free_scale() const { return free_scale_; }

  // Whether the caller said anything of the noise. If not, it is 0 where the data bring their own.
  [[nodiscard]] bool noise_written() const { return noise_written_; }

  // Formulas with every hyperparameter fixed, which rebuild the model at θ.
  [[nodiscard]] std::string kernel_text(ConstSpan theta) const { return built_.text.print(theta); }
  [[nodiscard]] std::string likelihood_text(ConstSpan theta) const;

 private:
  Model(const Formulas& formulas, const Data& data, const std::optional<Data>& telling);
  Model(const Formulas& formulas, const Data& data, std::span<const InputScale> scales,
        Term likelihood);
  void add_noise(const Term& likelihood, const Data& data);

  const Link* link_;
  Approximation approximation_;
  Mean mean_;
  BuiltKernel built_;
  bool free_scale_ = false;
  bool noise_written_ = false;
};

}  // namespace kriga::impl
