// Any text is a clear error or a model, and a model's printed formulas rebuild it.
#include <array>
#include <cstdlib>
#include <kriga/kriga.hpp>
#include <sstream>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static constexpr std::array x{0.0, 1.0, 1.0, 3.0, 2.5, 1.0, 4.0, 0.0};
  static constexpr std::array y{0.5, -1.0, 2.0, 0.0};
  const kriga::Data data({x, 2}, y);
  kriga::Options options;
  std::istringstream text(std::string(bytes, bytes + size));
  bool fitted = false;
  try {
    std::string part;
    for (const char* name :
         {"kernel", "mean", "likelihood", "hyperparameters", "bpo.first_moment"}) {
      if (std::getline(text, part, ';') && !part.empty()) options.set(name, part);
    }
    const kriga::Report report = kriga::Gp::fit(data, options.set("max_evaluations", 2)).report();
    fitted = report.text("learn") == "ml";  // a mixture's medians need not factorise
    kriga::Options printed;
    for (const char* name : {"kernel", "mean", "likelihood"}) printed.set(name, report.text(name));
    if (kriga::Gp::fit(data, printed).report().list("theta") != report.list("theta")) std::abort();
  } catch (const kriga::Error& error) {
    if (fitted || error.status() == KRIGA_INTERNAL) std::abort();
  }
  return 0;
}
