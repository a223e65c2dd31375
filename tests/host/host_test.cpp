#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <clocale>
#include <csignal>
#include <filesystem>
#include <latch>
#include <locale>
#include <thread>

#include "host/tour.hpp"

namespace kriga::test {
namespace {

// ASan widens stack frames, and its allocator can deadlock in the child of a fork.
#ifdef __SANITIZE_ADDRESS__
constexpr bool address_sanitizer = true;
#else
constexpr bool address_sanitizer = false;
#endif

// What each of `count` threads returns, all of them starting together.
std::vector<Vector> at_once(int count, const std::function<Vector(int)>& work) {
  std::vector<Vector> results(count);
  std::latch start(count);
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (int i = 0; i < count; ++i) {
    threads.emplace_back([&, i] {
      start.arrive_and_wait();
      results[i] = work(i);
    });
  }
  threads.clear();
  return results;
}

TEST(Concurrency, ThreeHundredThreadsPredictOnOneModel) {
  const Gp gp = Gp::fit(smooth_sample(200, 2, 1).data(), Options().set("learn", "ml"));
  const auto results = at_once(300, [&](int i) { return queries(gp, i); });
  for (int i = 0; i < 300; ++i) ASSERT_TRUE(results[i] == queries(gp, i)) << i;
}

TEST(Concurrency, EightThreadsFitTheirOwn) {
  const auto results = at_once(8, [](int i) { return tour(i, 3); });
  for (int i = 0; i < 8; ++i) EXPECT_TRUE(results[i] == tour(i, 1)) << i;
}

TEST(Concurrency, OneThreadUpdatesWhileAnotherReads) {
  Options options = fixed("se(variance = 1, lengthscale = 0.5)", 0.01);
  const Gp first = Gp::fit(smooth_sample(1100, 2, 1).data(), options.set("threads", 3));
  const auto stepped = [&] {
    Gp gp = first;
    for (unsigned i = 0; i < 5; ++i)
      gp = gp.update(smooth_sample(1, 2, i).data(), std::vector<std::int64_t>{i}, &gp);
    return queries(gp, 1);
  };
  const auto results = at_once(2, [&](int i) { return i == 0 ? stepped() : queries(first, 1); });
  EXPECT_TRUE(results[0] == stepped() && results[1] == queries(first, 1));
}

TEST(Concurrency, WorkersShareAStudy) {
  Study study(unit_box(2));
  at_once(8, [&](int i) {
    return i % 4 == 0 ? study.report().list("told") : run(study, 4, valley)[0];
  });
  EXPECT_EQ(study.history().list("states"), Vector(24, 1));
}

TEST(Concurrency, OptionsMayChangeWhileOthersReadThem) {
  Options options = fixed("se(variance = 1, lengthscale = 1)", 1);
  const Data data = smooth_sample(5, 1, 1).data();
  for (const Vector& theta : at_once(8, [&](int i) {
         options.set("likelihood", impl::cat("gaussian(noise_variance = ", i + 1, ")"));
         return Gp::fit(data, options).report().list("theta");
       })) {
    EXPECT_THAT(theta.back(), ::testing::AnyOf(1, 2, 3, 4, 5, 6, 7, 8));
  }
}

// This also shows that the private OpenBLAS was kept from starting its own.
TEST(Host, NoThreadIsLeftAndNothingIsPrinted) {
  const auto count = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
  };
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  tour(1, 4);
  const Gp prior = Gp::fit(smooth_sample(0, 2, 1).data());
  queries(Gp::load(prior.save()), 1);
  message_of([] {
    Gp::fit(Sample{{0, 1e90}, 1, {1, 2}}.data(), fixed("polynomial(variance = 1, offset = 1)", 0));
  });
  EXPECT_EQ(::testing::internal::GetCapturedStdout() + ::testing::internal::GetCapturedStderr(),
            "");
  if (KRIGA_SYSTEM_BLAS) GTEST_SKIP() << "the system's OpenBLAS has threads of its own";
  // A joined thread can take a moment to leave the list.
  for (int i = 0; i < 100 && count() > 1; ++i) usleep(10'000);
  EXPECT_EQ(count(), 1);
}

// Fits on other threads, for as long as it lives.
std::vector<std::jthread> busy(const Data& data, const Options& options) {
  std::vector<std::jthread> threads;
  threads.reserve(3);
  for (int i = 0; i < 3; ++i) {
    threads.emplace_back([&](const std::stop_token& stop) {
      while (!stop.stop_requested())
        Gp::fit(data, options, [&](const Report&) { return !stop.stop_requested(); });
    });
  }
  return threads;
}

// The wait status of a child that runs `body`. One that hangs is killed.
int in_a_child(const std::function<void()>& body) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    body();
    _exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status;
}

TEST(Process, AChildForkedDuringAFitCanFit) {
  if (address_sanitizer) GTEST_SKIP();
  const Data data = smooth_sample(250, 2, 1).data();
  Options options;
  options.set("ml.max_evaluations", 2).set("threads", 2);
  const Vector expected = queries(Gp::fit(data, options), 1);
  const auto threads = busy(data, options);
  for (int i = 0; i < 20; ++i) {
    usleep(1000);
    ASSERT_EQ(in_a_child([&] { _exit(queries(Gp::fit(data, options), 1) == expected ? 0 : 1); }),
              0);
  }
}

TEST(Process, ExitDuringAFitIsClean) {
  const Data data = smooth_sample(700, 2, 1).data();
  const Options options;
  for (int i = 0; i < 20; ++i) {
    const int status = in_a_child([&] {
      const auto threads = busy(data, options);
      usleep(2000 * i);
      if (i % 2 == 0) std::exit(0);
      Gp::fit(data, options, [](const Report&) -> bool { std::exit(0); });
    });
    ASSERT_EQ(status, 0) << i;
  }
}

// The signal most likely arrives within a call of the BLAS.
TEST(Process, ExitFromASignalHandlerDoesNotWaitForItself) {
  if (address_sanitizer) GTEST_SKIP();
  const Data data = smooth_sample(3000, 1, 1).data();
  Options options;
  options.set("ml.starts", 1).set("threads", 2);
  for (int i = 0; i < 4; ++i) {
    const int status = in_a_child([&] {
      (void)std::signal(SIGUSR1, [](int) { std::exit(0); });  // NOLINT(bugprone-signal-handler)
      const std::jthread interrupter([fitter = pthread_self()] {
        usleep(50'000);
        pthread_kill(fitter, SIGUSR1);
      });
      while (true) Gp::fit(data, options);
    });
    EXPECT_EQ(status, 0);
  }
}

TEST(Host, ASmallStackChangesNothing) {
  if (address_sanitizer) GTEST_SKIP();
  const auto deepest = [](void* results) -> void* {
    std::string kernel = "se";
    for (int depth = 0; depth < 32; ++depth) kernel = impl::cat("(", kernel, " + se) * rq");
    const Gp gp = Gp::fit(smooth_sample(40, 2, 1).data(),
                          Options().set("kernel", kernel).set("ml.max_evaluations", 2));
    *static_cast<Vector*>(results) = queries(gp, 1);
    append(*static_cast<Vector*>(results), tour());
    return nullptr;
  };
  Vector expected;
  Vector found;
  deepest(&expected);
  pthread_attr_t small{};
  pthread_attr_init(&small);
  ASSERT_EQ(pthread_attr_setstacksize(&small, std::size_t{256} << 10U), 0);
  pthread_t thread{};
  ASSERT_EQ(pthread_create(&thread, &small, deepest, &found), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&small);
  EXPECT_TRUE(found == expected);
}

TEST(Host, AGermanLocaleChangesNothing) {
  const Vector expected = tour();
  setenv("LOCPATH", KRIGA_LOCALES, 1);
  ASSERT_NE(std::setlocale(LC_ALL, "de_DE.UTF-8"), nullptr);
  EXPECT_EQ(std::strtod("1.5", nullptr), 1);
  EXPECT_TRUE(tour() == expected);
  EXPECT_STREQ(std::setlocale(LC_ALL, "C"), "C");
}

// Were a helper thread to take the signal, its default action would end the process.
TEST(Host, HelperThreadsTakeNoSignals) {
  const int status = in_a_child([] {
    sigset_t signals{};
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    Gp::fit(smooth_sample(100, 3, 1).data(), Options().set("threads", 3),
            [&](const Report& so_far) {
              pthread_sigmask(SIG_BLOCK, &signals, nullptr);
              kill(getpid(), SIGUSR1);
              return so_far.number("evaluations") < 20;
            });
  });
  if (KRIGA_SYSTEM_BLAS) GTEST_SKIP() << "the system's OpenBLAS has threads of its own";
  EXPECT_EQ(status, 0);
}

TEST(Host, CancellationTakesEffectWithinOneEvaluation) {
  for (const auto& [n, d, learn] : {std::tuple{200, 3, "ml"}, {100, 3, "bpo"}, {100, 1, "bpo"}}) {
    for (const int threads : {1, 3}) {
      int calls = 0;
      const Report report = Gp::fit(smooth_sample(n, d, 1).data(),
                                    Options().set("learn", learn).set("threads", threads),
                                    [&](const Report&) { return ++calls < 2; })
                                .report();
      EXPECT_EQ(calls, 2);
      EXPECT_EQ(report.text("ending"), "stopped");
      EXPECT_TRUE(threads > 1 ||
                  report.number("evaluations") == 2);  // others run at their own pace
    }
  }
}

TEST(Host, HandlesAreFreedInAnyOrder) {
  std::array order{0, 1, 2, 3, 4};
  do {
    auto data = std::make_shared<Data>(smooth_sample(5, 2, 1).data());
    auto options = std::make_shared<Options>(fixed("se", 0.1));
    auto gp = std::make_shared<Gp>(Gp::fit(*data, options->set("learn", "ml")));
    auto grown = std::make_shared<Gp>(gp->condition(*data));
    auto report = std::make_shared<Report>(gp->report());
    const Vector expected = queries(*grown, 1);
    const std::weak_ptr last = grown;
    std::array<std::shared_ptr<void>, 5> handles{std::move(data), std::move(options), std::move(gp),
                                                 std::move(grown), std::move(report)};
    for (const int i : order) {
      std::jthread([&] { handles.at(i).reset(); }).join();
      EXPECT_TRUE(last.expired() || queries(*last.lock(), 1) == expected);
    }
  } while (std::ranges::next_permutation(order).found);
}

TEST(Host, InputPastALimitIsRefusedAtOnce) {
  const auto kernel = [](const std::string& text) {
    return message_of([&] { Options().set("kernel", text); });
  };
  EXPECT_THAT(kernel(std::string(1'000'001, ' ')), HasSubstr("limit of 1000000"));
  EXPECT_THAT(kernel(std::string(100'000, '(')), HasSubstr("limit of 32"));
  EXPECT_THAT(message_of([] { (void)Sample{{}, 100'001, {}}.data(); }), HasSubstr("100000"));
  const Data many = Sample{Vector(200'001), 1, Vector(200'001)}.data();
  const auto too_many = ::testing::AnyOf(HasSubstr("limit of 200000"), HasSubstr("GB of memory"));
  EXPECT_THAT(message_of([&] { Gp::fit(many); }), too_many);
  EXPECT_THAT(message_of([&] { (void)Gp::fit(smooth_sample(0, 1, 1).data()).condition(many); }),
              too_many);
}

}  // namespace
}  // namespace kriga::test
