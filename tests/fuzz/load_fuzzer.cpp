// Any bytes, with or without a checksum that fits, are a clear error or a model, study or bandit
// that can be used.
#include <cstdlib>
#include <kriga/kriga.hpp>

#include "support/seal.hpp"

namespace {

void use_model(const kriga::test::File& file) {
  const kriga::Gp gp = kriga::Gp::load(file);
  const auto d = static_cast<std::int64_t>(gp.report().number("d"));
  const std::vector<double> x(d, 0.5);
  const std::vector<double> y{1};
  (void)gp.theta_quantile(0.3);
  (void)kriga::Gp::load(gp.save()).condition({{x, d}, y, y}).predict_gradients({x, d});
  (void)gp.refit(kriga::Options().set("max_evaluations", 2));
}

void use_study(const kriga::test::File& file) {
  kriga::Study study = kriga::Study::load(file);
  study.fail(study.ask().number);
  (void)kriga::Study::load(study.save()).report();
}

void use_bandit(const kriga::test::File& file) {
  kriga::Bandit bandit = kriga::Bandit::load(file);
  for (const double reward : {2, 7}) bandit.reward(bandit.choose().ticket, reward);
  (void)kriga::Bandit::load(bandit.save()).report();
}

void use(const kriga::test::File& file) {
  for (const auto as : {use_model, use_study, use_bandit}) {
    try {
      as(file);
    } catch (const kriga::Error& error) {
      if (error.status() == KRIGA_INTERNAL) std::abort();
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const auto given = std::as_bytes(std::span(bytes, size));
  const kriga::test::File file(given.begin(), given.end());
  use(file);
  use(kriga::test::sealed(file));
  return 0;
}
