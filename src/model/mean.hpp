// The prior mean m(x) = m₀(x) + h(x)ᵀβ. The known part m₀ is affine. The p free coefficients are
// integrated out (Rasmussen and Williams §2.7): the basis h is centred, and scaled so that
// β ~ N(0, I) is a prior a thousand times as wide as the data. A classifier's f has the link's
// scale instead, and labels may not bound it, so its prior is only a few units wide.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "model/formula.hpp"
#include "model/scales.hpp"

namespace kriga::impl {

Formula parse_mean(std::string_view text);

class Mean {
 public:
  Mean(const Formula& formula, const Data& data, std::span<const InputScale> scales,
       bool of_labels);

  // Sizes the prior of the free coefficients by the data. `scales` are read for free slopes alone.
  void fit_prior(const Data& data, std::span<const InputScale> scales);
  void require_usable_size() const;
  [[nodiscard]] bool free_slopes() const { return free_count() > (free_constant() ? 1 : 0); }

  [[nodiscard]] Index free_count() const { return std::ssize(basis_); }

  // Points are the rows of x.
  [[nodiscard]] double known(ConstView x, Index i) const;            // m₀(xᵢ)
  [[nodiscard]] double basis(ConstView x, Index i, Index k) const {  // hₖ(xᵢ)
    const Basis& h = basis_[k];
    return h.column < 0 ? h.gain : h.gain * (x(i, h.column) - h.centre);
  }

  // gradient += ∇m₀, and gradient += Σ wₖ ∇hₖ; neither depends on x.
  void add_known_gradient(Span gradient) const;
  void add_basis_gradient(ConstSpan weights, Span gradient) const;

  // y less its least-squares fit by the mean and by `more` columns, of which `ones` is one.
  static constexpr Index ones = -1;
  [[nodiscard]] Vector residuals(const Data& data, std::span<const Index> more = {}) const;
  // Their variance: what is left for the kernel and the noise to explain.
  [[nodiscard]] double unexplained_variance(const Data& data,
                                            std::span<const Index> more = {}) const;

  [[nodiscard]] const std::string& text() const { return text_; }
  // Every coefficient by name, in the caller's units, at this β.
  [[nodiscard]] std::vector<std::pair<std::string, double>> coefficients(ConstSpan beta) const;

 private:
  struct Slope {
    std::string name;
    Index column;
    double value;
  };
  struct Basis {
    std::string name;
    Index column = ones;
    double centre = 0;
    double gain = 1;
  };

  void add_constant(const Term& term);
  void add_linear(const Term& term, Index d);
  [[nodiscard]] bool free_constant() const { return !basis_.empty() && basis_[0].column < 0; }

  bool of_labels_;
  bool has_constant_ = false;
  double offset_ = 0;
  std::vector<Slope> slopes_;
  std::vector<Basis> basis_;  // the constant first
  double true_size_ = 1;      // of y − m₀,
  double size_ = 1;           // and no less than the smallest value
  std::string text_;
};

}  // namespace kriga::impl
