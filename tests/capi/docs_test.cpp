#include <fstream>
#include <iterator>

#include "support/support.hpp"

namespace kriga::test {
namespace {

std::string contents(const std::string& relative) {
  std::ifstream file(source_path(relative));
  EXPECT_TRUE(file.good()) << relative;
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST(Docs, ListEveryReportEntry) {
  const std::string page = contents("docs/options.md");
  for (const std::string& name : Gp::fit(smooth_sample(5, 1, 1).data()).report().names()) {
    const bool of_a_parameter = name.ends_with(".mean");
    EXPECT_THAT(page, HasSubstr(of_a_parameter ? ".mean`" : "`" + name + "`"));
  }
}

TEST(Docs, ListEveryEntryOfAStudysAndABanditsReports) {
  const Study study(Space().add_real("x", 0, 1));
  for (const auto& names :
       {study.report().names(), study.history().names(), Bandit::independent(2).report().names()}) {
    for (const std::string& name : names)
      EXPECT_THAT(contents("docs/options.md"), HasSubstr("`" + name + "`"));
  }
}

TEST(Docs, ShowTheProgramsThatAreBuilt) {
  EXPECT_THAT(contents("README.md"), HasSubstr(contents("examples/first.c")));
  EXPECT_THAT(contents("docs/optimization.md"), HasSubstr(contents("examples/minimize.c")));
  EXPECT_THAT(contents("docs/cpp.md"), HasSubstr(contents("examples/first_cpp.cpp")));
}

}  // namespace
}  // namespace kriga::test
