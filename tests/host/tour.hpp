// One pass through every part of the library, whose results can be compared to the last bit.
#pragma once

#include "support/bandit.hpp"
#include "support/labels.hpp"
#include "support/study.hpp"

namespace kriga::test {

inline void append(Vector& all, const Vector& part) {
  all.insert(all.end(), part.begin(), part.end());
}

inline Vector queries(const Gp& gp, unsigned seed) {
  Vector all;
  for (const Index m : {1, 5, 100}) {
    const Vector x = uniform(2 * m, seed);
    const Gradients found = gp.predict_gradients({x, 2});
    for (const Vector& part : {found.mean, found.variance, found.variance_gradient})
      append(all, part);
  }
  return all;
}

inline Vector tour(unsigned seed = 1, int threads = 0) {
  Vector all;
  const Vector x = uniform(20, seed);
  for (const auto& [n, learn, kernel] : {std::tuple{150, "ml", "matern52(variance ~ 1.5) + linear"},
                                         {20, "bpo", "rq"},
                                         {20, "bpo", "se(isotropic)"}}) {
    Options options;
    options.set("learn", learn)
        .set("kernel", kernel)
        .set("threads", threads)
        .set("bpo.entropy", "0.25");
    const Gp fitted = Gp::fit(smooth_sample(n, 2, seed).data(), options.set("bpo.components", 4));
    Gp gp = Gp::load(fitted.save(), options);
    gp = gp.update(smooth_sample(2, 2, seed + 1).data(), std::vector<std::int64_t>{0}, &gp);
    gp = gp.refit(Options().set("max_evaluations", 20));
    for (const Vector& part : {queries(gp, seed), gp.predict_quantile({x, 2}, 0.9),
                               gp.sample_observed({x, 2}, 3, 1), gp.leave_one_out().mean}) {
      append(all, part);
    }
    for (const char* criterion : {"auto", "mutual_information"})
      append(all, gp.select({x, 2}, 2, Options("select").set("criterion", criterion)).gains);
    for (const char letter : gp.report().text("kernel")) all.push_back(letter);
  }
  for (const Method& method : {methods[1], methods[2]}) {
    Options options = method.options("se(variance = 4)");
    const Gp gp = Gp::fit(labelled_sample(12, 2, seed).data(), options.set("threads", threads));
    append(all, Gp::load(gp.save(), options).predict_probability({x, 2}));
    append(all, gp.select({x, 2}, 2).gains);
  }
  Study study(unit_box(2).add_constraint({1, 1}, 0, 1.5),
              with("threads", threads).set("initial", 3));
  study.fail(study.ask().number);
  run(study, 2, valley, 2);
  append(all,
         Study::load(study.save(), with("threads", threads)).report().list("recommendation.value"));
  Bandit bandit = on_a_line(5, playing("threads", threads));
  play(bandit, 3, [](Index arm, double z, int) { return hill(arm) + z; });
  append(all, Bandit::load(bandit.save(), playing("threads", threads)).report().list("mean"));
  return all;
}

}  // namespace kriga::test
