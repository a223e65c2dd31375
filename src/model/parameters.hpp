// The hyperparameters θ: their names, where to look for them, and the coefficients they become.
#pragma once

#include <string>
#include <vector>

#include "model/formula.hpp"

namespace kriga::impl {

// Where to look for a hyperparameter.
struct Guess {
  double start = 1;
  Interval likely = {1, 1};  // further starts are drawn here
  Interval narrow = {1, 1};  // BPO's range on few points,
  Interval wide = {1, 1};    // and on many
  Interval bounds = {1, 1};

  static Guess exactly(double value) { return Guess().times(value); }
  [[nodiscard]] Guess times(double unit) const;
  [[nodiscard]] Guess to_the(double power) const;
};

struct Parameter {
  std::string name = {};
  std::vector<Index> slots = {};  // the coefficients that it sets,
  double power = 1;               // each to θ to this power
  Interval domain = {};           // every value that is legal
  Guess guess = {};
  // To multiply the covariance of y by c, multiply θ by c to this power.
  double scale_power = 0;
  double finer = 0;       // the sign of a change that resolves finer detail: −1 for a lengthscale
  double extent = 0;      // for a period alone: the range of its input
  bool informed = false;  // its start is better than a draw
  bool limited = false;   // the caller fixed or bounded it
  bool uniform = false;   // rather than log-uniform
  bool is_noise = false;

  [[nodiscard]] bool fixed() const { return guess.bounds.low == guess.bounds.high; }
};

class ParameterTable {
 public:
  // Adds a parameter, with entry k of the caller's setting (if any) in place of the defaults.
  // Returns its index.
  Index add(Parameter parameter, const Setting* setting, std::size_t k = 0);

  [[nodiscard]] Index size() const { return std::ssize(rows_); }
  const Parameter& operator[](Index i) const { return rows_[i]; }
  [[nodiscard]] auto begin() const { return rows_.begin(); }
  [[nodiscard]] auto end() const { return rows_.end(); }
  [[nodiscard]] Vector start() const;

  // Refuses a θ of the wrong length or with an illegal value; `argument` names it.
  void check(ConstSpan theta, std::string_view argument) const;

  // Writes the coefficients that θ sets, and leaves the others.
  void to_coefficients(ConstSpan theta, Span coefficients) const;
  // The chain rule for that map.
  void pull_back(ConstSpan theta, ConstSpan by_coefficient, Span by_theta) const;
  // Multiplies the covariance of y by c.
  void rescale(double c, Span theta) const;

 private:
  std::vector<Parameter> rows_;
};

// A formula with a gap for each hyperparameter's value.
class FormulaText {
 public:
  void add(std::string_view text) { pieces_.back() += text; }
  void add_gap(Index parameter) {
    gaps_.push_back(parameter);
    pieces_.emplace_back();
  }
  [[nodiscard]] std::string print(ConstSpan theta) const;

 private:
  std::vector<std::string> pieces_{1};
  std::vector<Index> gaps_;
};

}  // namespace kriga::impl
