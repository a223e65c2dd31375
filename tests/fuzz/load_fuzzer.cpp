// Any bytes, with or without a checksum that fits, are a clear error or a model that can be used.
#include <cstdlib>
#include <kriga/kriga.hpp>

#include "support/seal.hpp"

namespace {

void use(const kriga::test::File& file) try {
  const kriga::Gp gp = kriga::Gp::load(file);
  const auto d = static_cast<std::int64_t>(gp.report().number("d"));
  const std::vector<double> x(d, 0.5);
  const std::vector<double> y{1};
  (void)gp.theta_quantile(0.3);
  (void)kriga::Gp::load(gp.save()).condition({{x, d}, y, y}).predict_gradients({x, d});
  (void)gp.refit(kriga::Options().set("max_evaluations", 2));
} catch (const kriga::Error& error) {
  if (error.status() == KRIGA_INTERNAL) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const auto given = std::as_bytes(std::span(bytes, size));
  const kriga::test::File file(given.begin(), given.end());
  use(file);
  use(kriga::test::sealed(file));
  return 0;
}
