#include "archive/container.hpp"
#include "support/golden.hpp"
#include "support/paper.hpp"

namespace kriga::test {
namespace {

std::string refusal(const File& file) {
  kriga_gp* gp = nullptr;
  EXPECT_EQ(kriga_gp_load(file.data(), std::ssize(file), nullptr, &gp, nullptr),
            KRIGA_INVALID_FILE);
  kriga_gp_free(gp);
  return message_of([&] { Gp::load(file); });
}

TEST(Archive, ALoadedModelIsTheSavedOneToTheLastBit) {
  Sample known = smooth_sample(20, 2, 1);
  known.noise = uniform(20, 2, 0, 0.1);
  const Vector x = uniform(10, 3);
  for (const Sample& sample : {smooth_sample(0, 2, 1), smooth_sample(40, 2, 1, 0), known}) {
    for (const char* learn : {"ml", "auto"}) {
      Options options;
      options.set("learn", learn)
          .set("kernel", "se + linear[0] # Größe")
          .set("mean", "linear[1]")
          .set("seed", INT64_MIN);
      const Gp gp =
          Gp::fit(sample.data(), options.set("hyperparameters", "se.variance in [0.1, 10]"));
      const Gp loaded = Gp::load(gp.save());
      EXPECT_EQ(loaded.predict_quantile({x, 2}, 0.9), gp.predict_quantile({x, 2}, 0.9));
      EXPECT_EQ(loaded.report().names(), gp.report().names());
      EXPECT_EQ(loaded.theta_quantile(0.2), gp.theta_quantile(0.2));
      EXPECT_TRUE(loaded.save() == gp.save());
      EXPECT_EQ(loaded.refit().report().list("theta"), gp.refit().report().list("theta"));
    }
  }
}

TEST(Archive, JitterThatUpdatesLeftIsKept) {
  const Gp twins = Gp::fit(Sample{{0, 0, 1}, 1, {1, 1, 2}}.data(),
                           fixed("se(variance = 1, lengthscale = 1)", 0));
  const Gp gp = twins.remove(std::vector<std::int64_t>{0});
  EXPECT_EQ(Gp::load(gp.save()).report().number("jitter"), 1e-10);
}

// These files never change. The answers come from reading them as docs/format.md says, in NumPy.
TEST(Archive, TheGoldenFilesLoad) {
  const auto answers = [](const char* name, const Vector& x) {
    const Moments found = Gp::load(file_of(golden(name))).predict_observed({x, std::ssize(x)});
    return Vector{found.mean[0], found.variance[0]};
  };
  EXPECT_THAT(answers("point-1.kriga", {0.5, 2}), near({1.478714851, 0.039094767}, 1e-8));
  EXPECT_THAT(answers("mixture-1.kriga", {3.3}), near({-1.366934919, 0.931854643}, 1e-8));
  const Gp classifier = Gp::load(file_of(golden("classifier-1.kriga")));
  EXPECT_NEAR(classifier.predict_probability({Vector{2.8}, 1})[0], 0.717665848, 1e-8);
}

TEST(Archive, EveryTruncationAndEveryAlteredByteIsRefused) {
  const File file = file_of(golden("point-1.kriga"));
  ASSERT_TRUE(sealed(file) == file);
  for (std::ptrdiff_t i = 0; i < std::ssize(file); ++i) {
    ASSERT_THAT(refusal({file.begin(), file.begin() + i}), HasSubstr("truncated"));
    File altered = file;
    altered[i] ^= std::byte{0x10};
    ASSERT_THAT(refusal(altered), HasSubstr(i < 8 ? "not a kriga file" : "the file"));
  }
  File other = file;
  other[100] ^= std::byte{1};
  EXPECT_THAT(refusal(other), HasSubstr("checksum"));
  other[8] = std::byte{2};
  EXPECT_THAT(refusal(sealed(other)), HasSubstr("version 2, which is newer"));
}

TEST(Archive, ClaimsOfVastSizesAreRefusedBeforeAllocation) {
  const std::string header = golden("point-1.kriga").substr(0, 20);
  for (const char* claim : {"\xdf\xff\xff\xff\xff", "\xdd\xff\xff\xff\xff", "\xc6\xff\xff\xff\xff",
                            "\x81\x81\x81\x81\x81"}) {
    EXPECT_THAT(refusal(sealed(file_of(header + claim + "sum."))), HasSubstr("malformed"));
  }
}

TEST(Archive, ContentsAreCheckedBehindTheChecksum) {
  const auto with = [](const char* title, const char* name, const auto& value) {
    impl::Sections sections = impl::unpack(golden("mixture-1.kriga"));
    impl::Report changed;
    changed.add(name, value);
    for (const auto& entry : sections[title].entries()) {
      if (entry.name != name)
        std::visit([&](const auto& own) { changed.add(entry.name, own); }, entry.value);
    }
    sections[title] = changed;
    return refusal(file_of(impl::pack(sections)));
  };
  EXPECT_THAT(with("file", "kind", std::string("study")), HasSubstr("it holds a study"));
  EXPECT_THAT(with("data", "d", 1e18), HasSubstr("d is"));
  EXPECT_THAT(with("data", "y", Vector(7, std::nan(""))), HasSubstr("NaN"));
  EXPECT_THAT(with("data", "x", Vector(3)), HasSubstr("differ"));
  EXPECT_THAT(with("options", "kernel", std::string("se +")), HasSubstr("kernel, at character"));
  EXPECT_THAT(with("mixture", "weights", Vector{2, -1, 0}), HasSubstr("shares"));
  EXPECT_THAT(with("mixture", "thetas", Vector(9, -1)), HasSubstr("negative"));
  EXPECT_THAT(with("mixture", "jitters", Vector()), HasSubstr("jitter"));
  EXPECT_THAT(with("record", "bpo.nodes", Vector(1)), HasSubstr("bpo.nodes"));
}

TEST(Archive, AShortBufferIsLeftAlone) {
  const Gp gp = Gp::fit(seven_points.data());
  File buffer(gp.save().size() - 1);
  EXPECT_EQ(kriga_gp_save(gp.handle(), buffer.data(), std::ssize(buffer), nullptr, nullptr),
            KRIGA_INVALID_ARGUMENT);
  EXPECT_TRUE(buffer == File(buffer.size()));
}

}  // namespace
}  // namespace kriga::test
