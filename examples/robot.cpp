// A robot learns the error of its torque model from a log, and saves it. On board, a 200 Hz
// controller reads the model while another thread keeps a window of 500 readings current.
#include <array>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <kriga/kriga.hpp>
#include <mutex>
#include <numeric>
#include <optional>
#include <random>
#include <thread>
#include <utility>

namespace {

using Clock = std::chrono::steady_clock;
using State = std::array<double, 2>;  // a joint's angle and speed

constexpr std::int64_t logged = 2000;
constexpr std::int64_t window = 500;
constexpr int ticks = 1000;  // five seconds; nothing below grows with them

// The simulated plant: friction, and gravity on a payload that the torque model does not know.
class Arm {
 public:
  explicit Arm(double payload) : payload_(payload) {}

  static State state(int tick) {
    return {1.5 * std::sin(0.031 * tick), 2 * std::cos(0.047 * tick)};
  }
  [[nodiscard]] double error(const State& x) const {
    return payload_ * std::sin(x[0]) + 0.3 * std::tanh(2 * x[1]);
  }
  double reading(const State& x) { return error(x) + noise_(random_); }

 private:
  double payload_;
  std::mt19937 random_{1};
  std::normal_distribution<double> noise_{0, 0.02};
};

void learn_and_save(const std::filesystem::path& path) {
  Arm arm(0.5);
  std::vector<double> x;
  std::vector<double> y;
  for (int tick = -logged; tick < 0; ++tick) {
    const State state = Arm::state(tick);
    x.insert(x.end(), state.begin(), state.end());
    y.push_back(arm.reading(state));
  }
  const auto gp = kriga::Gp::fit({{x, 2}, y});
  const std::vector<std::byte> bytes = gp.save();
  std::ofstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  file.close();
  std::cout << "Saved " << bytes.size() << " bytes: " << gp.report().text("kernel") << '\n';
}

kriga::Gp load(const std::filesystem::path& path) {
  std::vector<char> bytes(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return kriga::Gp::load(std::as_bytes(std::span(bytes)), kriga::Options().set("threads", 1));
}

struct Answer {
  std::array<double, 1> mean{};
  std::array<double, 1> variance{};
  State mean_gradient{};
  State variance_gradient{};
};

// After the first call on a model, this allocates nothing.
Answer query(const kriga::Gp& gp, const State& x) {
  Answer answer;
  gp.predict_gradients({x, 2}, answer.mean, answer.variance, answer.mean_gradient,
                       answer.variance_gradient);
  return answer;
}

// What the two threads share. The lock is held only to copy a handle or a reading.
class Exchange {
 public:
  struct Reading {
    State x;
    std::array<double, 1> y;
  };

  explicit Exchange(kriga::Gp first) : model_(std::move(first)) {}

  // A reading that the updater has not yet taken is replaced, so the controller never waits.
  kriga::Gp trade(const Reading& reading) {
    const std::scoped_lock lock(mutex_);
    reading_ = reading;
    arrived_.notify_one();
    return model_;
  }

  std::optional<Reading> publish_and_wait(const kriga::Gp& model, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    model_ = model;
    arrived_.wait(lock, stop, [this] { return reading_.has_value(); });
    return std::exchange(reading_, std::nullopt);
  }

 private:
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  kriga::Gp model_;
  std::optional<Reading> reading_;
};

// Each step builds the next model in the memory of the one before last.
void keep_current(Exchange& exchange, kriga::Gp current, const std::stop_token& stop) {
  constexpr std::array<std::int64_t, 1> oldest{0};
  kriga::Gp previous = current;
  while (const auto reading = exchange.publish_and_wait(current, stop)) {
    kriga::Gp next = current.update({{reading->x, 2}, reading->y}, oldest, &previous);
    query(next, reading->x);  // so that the first call is not the controller's
    previous = std::exchange(current, std::move(next));
  }
}

void drive(const kriga::Gp& saved) {
  std::vector<std::int64_t> older(logged - window);
  std::iota(older.begin(), older.end(), 0);
  const kriga::Gp recent = saved.remove(older);
  query(recent, {});
  Exchange exchange(recent);
  std::packaged_task<void(std::stop_token)> task(
      [&](const std::stop_token& stop) { keep_current(exchange, recent, stop); });
  std::future<void> outcome = task.get_future();
  std::jthread updater(std::move(task));

  Arm arm(1.0);  // it has picked something up
  double live_squares = 0;
  double saved_squares = 0;
  Clock::duration querying{};
  const Clock::time_point start = Clock::now();
  for (int tick = 0; tick < ticks; ++tick) {
    std::this_thread::sleep_until(start + tick * std::chrono::milliseconds(5));
    const State x = Arm::state(tick);
    const Clock::time_point before = Clock::now();
    const Answer answer =
        query(exchange.trade({Arm::state(tick - 1), {arm.reading(Arm::state(tick - 1))}}), x);
    querying += Clock::now() - before;
    if (tick < ticks - 200) continue;  // the last second is judged
    live_squares += std::pow(answer.mean[0] - arm.error(x), 2) / 200;
    saved_squares += std::pow(query(saved, x).mean[0] - arm.error(x), 2) / 200;
  }
  updater.request_stop();
  outcome.get();
  std::cout << "RMS error with a new payload: window " << std::sqrt(live_squares)
            << ", saved model " << std::sqrt(saved_squares) << "\nA query takes "
            << std::chrono::duration<double, std::micro>(querying).count() / ticks
            << " us on average\n";
}

}  // namespace

int main() try {
  learn_and_save("robot.kriga");
  drive(load("robot.kriga"));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
