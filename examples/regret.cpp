// A service picks one of 240 settings each minute, given its request rate. Rewards are noisy, now
// and then wild, late or lost, and the best settings move after a day. It writes the regret of
// three policies for regret.gnuplot.
#include <array>
#include <cmath>
#include <deque>
#include <fstream>
#include <iostream>
#include <kriga/kriga.hpp>
#include <random>

namespace {

using Vector = std::vector<double>;

constexpr int day = 1440;

// Workers from 1 to 16, and batches from 10 to 150.
Vector settings() {
  Vector x;
  for (int workers = 1; workers <= 16; ++workers) {
    for (int batch = 10; batch <= 150; batch += 10) x.insert(x.end(), {1.0 * workers, 1.0 * batch});
  }
  return x;
}

// How far the throughput falls short of the best. After a day, large batches become the better. The
// service is made up.
double shortfall(double workers, double batch, double rate, int minute) {
  const auto bump = [](double miss) { return std::exp(-miss * miss); };
  const double small = 0.6 * bump((batch - 40) / 40);
  const double large = minute < day ? 0 : bump((batch - 120) / 40);
  return (minute < day ? 0.6 : 1) - bump((workers - rate / 70) / 7) * std::max(small, large);
}

Vector regret_of(const kriga::Options& options) {
  const Vector x = settings();
  kriga::Bandit bandit({x, 2}, options);
  std::mt19937 random(1);
  std::deque<std::pair<std::int64_t, double>> on_the_way;
  Vector totals{0};
  for (int minute = 0; minute < 2 * day; ++minute) {
    const Vector rate{std::uniform_real_distribution<double>(200, 900)(random)};
    const auto [arm, ticket] = bandit.choose(rate);
    const double loss = shortfall(x[2 * arm], x[2 * arm + 1], rate[0], minute);
    totals.push_back(totals.back() + loss);

    const double reward =
        std::normal_distribution<double>((minute < day ? 0.6 : 1) - loss, 0.1)(random);
    if (random() % 10 != 0) on_the_way.emplace_back(ticket, random() % 100 == 0 ? -1e4 : reward);
    if (on_the_way.size() <= 5) continue;
    bandit.reward(on_the_way.front().first, on_the_way.front().second);
    on_the_way.pop_front();
  }
  return totals;
}

}  // namespace

int main() try {
  kriga::Options options("bandit");
  const std::array curves{regret_of(options.set("cells", 96)),
                          regret_of(options.set("half_life", 300)),
                          regret_of(options.set("criterion", "confidence_bound"))};
  std::ofstream out("regret.dat");
  out.exceptions(std::ios::failbit | std::ios::badbit);
  for (int minute = 0; minute <= 2 * day; minute += 10)
    out << minute << ' ' << curves[0][minute] << ' ' << curves[1][minute] << ' '
        << curves[2][minute] << '\n';
  std::cout << "regret in two days: " << std::lround(curves[0].back()) << ", or with forgetting "
            << std::lround(curves[1].back()) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
