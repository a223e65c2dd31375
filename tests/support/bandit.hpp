// Small bandits, and a loop that plays them.
#pragma once

#include "support/support.hpp"

namespace kriga::test {

inline Options playing(const char* name, const auto& value) {
  return std::move(Options("bandit").set(name, value));
}

// m arms, evenly from 0 to 1.
inline Bandit on_a_line(int m, const Options& options = Options("bandit")) {
  Vector x(m);
  for (int i = 0; i < m; ++i) x[i] = i / (m - 1.0);
  return Bandit({x, 1}, options);
}

// Of 21 arms on a line. The best is arm 14, with 1.
inline double hill(Index arm) { return std::exp(-std::pow(static_cast<double>(arm - 14) / 4, 2)); }

// The arms that were pulled. reward(arm, a standard normal, round) comes at once.
inline std::vector<Index> play(Bandit& bandit, int rounds,
                               const std::function<double(Index, double, int)>& reward,
                               unsigned seed = 1) {
  std::vector<Index> pulled;
  for (int t = 0; const double z : normal(rounds, seed)) {
    const Choice choice = bandit.choose();
    bandit.reward(choice.ticket, reward(pulled.emplace_back(choice.arm), z, t++));
  }
  return pulled;
}

}  // namespace kriga::test
