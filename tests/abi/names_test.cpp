// What abidiff cannot see: the constants, and the names that go as text.
#include <fstream>
#include <set>
#include <sstream>

#include "support/labels.hpp"
#include "support/study.hpp"

namespace kriga::test {
namespace {

static_assert(KRIGA_CONTINUE == 0 && KRIGA_STOP == 1 && KRIGA_ABORT == 2);

using Names = std::set<std::string>;

void add_options(const std::string& scope, Names& names) {
  std::istringstream table(Options(scope).help());
  for (std::string row; std::getline(table, row);) {
    if (!row.starts_with("| `")) continue;
    const std::string name = "option " + scope + " " + row.substr(3, row.find('`', 3) - 3);
    names.insert(name);
    const std::size_t list = row.find("| one of ");
    if (list == std::string::npos) continue;
    std::istringstream choices(row.substr(list + 9));
    for (std::string choice; choices >> choice && choice != "|";)
      names.insert(impl::cat(name, " = ", choice.substr(0, choice.find(','))));
  }
}

Names present_names() {
  Names names;
  for (const char* scope : {"gp", "select", "study", "bandit"}) add_options(scope, names);
  const auto of = [&](const char* source) {
    return [&names, source](const Report& report) {
      for (const std::string& name : report.names())
        names.insert(impl::cat("report ", source, " ", name));
      return true;
    };
  };
  const Sample sample = smooth_sample(6, 1, 1);
  const Gp gp =
      Gp::fit(sample.data(), Options().set("learn", "ml").set("mean", "linear"), of("fitting"));
  of("ml")(gp.report());
  of("bpo")(Gp::fit(sample.data()).report());
  of("classifier")(
      Gp::fit(labelled_sample(8, 1, 1).data(), Options().set("likelihood", "probit")).report());
  of("select")(
      gp.select({sample.x, 1}, 1, Options("select").set("criterion", "entropy"), of("selecting"))
          .report);
  Study study(unit_box(1));
  study.ask(1, of("asking"));
  of("study")(study.report());
  of("history")(study.history());
  of("bandit")(Bandit::independent(2).report());
  return names;
}

TEST(Abi, OptionAndReportNamesOnlyGrow) {
  Names present = present_names();
  std::ifstream file(source_path("tests/abi/names.txt"));
  for (std::string name; std::getline(file, name);)
    EXPECT_EQ(present.erase(name), 1) << "released, and now gone: " << name;
  for (const std::string& name : present) ADD_FAILURE() << "add to names.txt: " << name;
}

}  // namespace
}  // namespace kriga::test
