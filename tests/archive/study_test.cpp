#include "support/study.hpp"

#include "support/golden.hpp"

namespace kriga::test {
namespace {

Space recipes() {
  Space space = unit_box(2);
  space.add_constraint({1, 1}, 0.5, 1.5).add_log("Größe, in µm", 1, 9).add_categorical("kind", 3);
  space.add_stepped("step", 0, 1, 0.25).add_measured("impurity", 0.2, unbounded);
  return space;
}

// Some trials fail, some stay pending, one has an error bar, and one is taken back.
void answer(Study& study, const Trial& trial) {
  const std::int64_t turn = trial.number % 7;
  if (turn == 3) study.fail(trial.number);
  if (turn < 3 || turn > 4)
    study.tell_all(trial.number,
                   {{valley(trial.x), trial.x[4]}, {trial.number == 12 ? 1e-4 : 0, 0}});
  if (trial.number == 20) study.withdraw(1);
}

// The second study is saved, loaded and read at every turn, and has other threads.
TEST(StudyArchive, NeitherSavingNorReadingChangesTheSuggestions) {
  for (const char* learn : {"auto", "bpo"}) {
    Options options = with("learn", learn);
    if (learn[0] == 'b') options.set("bpo.components", 2).set("max_evaluations", 60);
    Study kept(recipes(), options.set("seed", 7));
    Study moved(recipes(), options);
    for (int round = 0; round < (learn[0] == 'b' ? 8 : 45); ++round) {
      const Trial trial = kept.ask();
      ASSERT_EQ(moved.ask().x, trial.x) << round;
      for (Study* study : {&kept, &moved}) answer(*study, trial);
      (void)moved.report();
      moved = Study::load(moved.save(), with("threads", 1));
      ASSERT_TRUE(moved.save() == kept.save());
    }
    EXPECT_EQ(moved.history().text("names"), "x0, x1, Größe, in µm, kind, step");
  }
}

TEST(StudyArchive, TheGoldenFileLoadsAndNoOtherKindDoes) {
  const auto file = file_of(golden("study-1.kriga"));
  Study study = Study::load(file);
  EXPECT_THAT(study.history().list("states"), ElementsAre(1, 1, 1, 2, 1, 3, 0));
  EXPECT_THAT(study.report().list("best.x"), ElementsAre(0.25, 2, 1));
  EXPECT_EQ(study.report().number("best.value"), 4.5);
  study.tell_all(6, {{1, 1}});
  EXPECT_EQ(study.ask().number, 7);
  EXPECT_THAT(message_of([&] { Gp::load(file); }), HasSubstr("it holds a study"));
  EXPECT_THAT(message_of([] { Study::load(file_of(golden("point-1.kriga"))); }),
              HasSubstr("it holds a gp"));
}

}  // namespace
}  // namespace kriga::test
