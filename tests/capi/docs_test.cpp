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

TEST(Docs, ListTheOptionsAsTheLibraryDoes) {
  for (const char* scope : {"gp", "select"})
    EXPECT_THAT(contents("docs/options.md"), HasSubstr(Options(scope).help()));
}

TEST(Docs, ListEveryReportEntry) {
  const std::string page = contents("docs/options.md");
  for (const std::string& name : Gp::fit(smooth_sample(5, 1, 1).data()).report().names()) {
    const bool of_a_parameter = name.ends_with(".mean");
    EXPECT_THAT(page, HasSubstr(of_a_parameter ? ".mean`" : "`" + name + "`"));
  }
}

TEST(Docs, ShowTheProgramsThatAreBuilt) {
  EXPECT_THAT(contents("README.md"), HasSubstr(contents("examples/first.c")));
  EXPECT_THAT(contents("docs/linking.md"), HasSubstr(contents("examples/first_cpp.cpp")));
}

}  // namespace
}  // namespace kriga::test
