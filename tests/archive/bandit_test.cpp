#include "support/bandit.hpp"

#include "support/golden.hpp"

namespace kriga::test {
namespace {

TEST(BanditArchive, NeitherSavingNorReadingChangesTheChoices) {
  for (const auto& [features, context_size] :
       {std::pair{true, 0}, {true, 1}, {false, 0}, {false, 2}}) {
    Options options = playing("cells", 16);
    options.set("half_life", 90).set("tickets", 9).set("seed", 5);
    Bandit kept = features ? on_a_line(21, options) : Bandit::independent(4, options);
    Bandit moved = Bandit::load(kept.save());
    for (int t = 0; const double z : normal(120, 1)) {
      const Vector context = uniform(context_size, t);
      const Choice choice = kept.choose(context);
      ASSERT_EQ(moved.choose(context).arm, choice.arm) << t;
      for (Bandit* bandit : {&kept, &moved}) {
        if (t % 7 != 0) bandit->reward(t - 1, t == 50 ? 1e6 : hill(choice.arm) + z);
      }
      if (++t % 10 == 0) (void)moved.report(context);
      moved = Bandit::load(moved.save(), playing("threads", 1));
      ASSERT_TRUE(moved.save() == kept.save());
    }
  }
}

// It has the two arms of PrefersManyFairReadingsToOneGoodOne, with 40 readings of the first.
TEST(BanditArchive, TheGoldenFileLoads) {
  Bandit bandit = Bandit::load(file_of(golden("bandit-1.kriga")));
  EXPECT_THAT(bandit.report().list("mean"), near({80.0 / 44, 0.6}, 1e-12));
  bandit.reward(0, 2);
  EXPECT_EQ(bandit.choose().ticket, 1);
  EXPECT_THAT(message_of([] { Bandit::load(file_of(golden("study-1.kriga"))); }),
              HasSubstr("it holds a study"));
}

}  // namespace
}  // namespace kriga::test
