// A model of one outcome over a domain, and the policy by which it is learned again as results
// come.
#pragma once

#include "acquire/domain.hpp"
#include "learn/fit.hpp"
#include "loop/warp.hpp"

namespace kriga::impl {

// What learning leaves behind. With the data, it gives the posterior to the last bit.
struct Lesson {
  Index revision = 0;  // of the history that taught it
  Index count = 0;     // of lessons before it
  std::string kernel = {};
  Warp warp = {};
  std::vector<Vector> thetas = {};
  Vector weights = {};  // none until something has been learned
  Report record = {};

  // When a sixteenth of the readings are new. So the cost of learning dies away.
  [[nodiscard]] bool outdated(Index present, Index readings) const {
    return weights.empty() || present - revision > readings / 16;
  }
};

struct Surrogate {
  Fit fit;  // of the warped outcome
  Lesson lesson;
};

class Modeller {
 public:
  // The options are of the scope gp. `sign` is 1 or −1 where the outcome has a bad side that may be
  // compressed, and otherwise 0. The default kernel is made of one of `profiles`.
  Modeller(const Domain& domain, Options options, double sign,
           std::initializer_list<std::string_view> profiles = {"matern52", "se"});
  // `cover` has inputs that span the domain. The evidence chooses from `kernels`.
  Modeller(Matrix cover, std::vector<std::string> kernels, Options options, double sign);

  // It learns again when that is due, and otherwise holds the lesson.
  [[nodiscard]] Surrogate model(const Data& readings, Index revision, const Lesson& before) const;
  [[nodiscard]] Surrogate relearn(const Data& readings, Index revision, const Lesson& before) const;
  [[nodiscard]] Surrogate hold(const Data& readings, const Lesson& lesson) const;

  // Default starts and bounds come from the domain, and not from where the trials happen to crowd.
  [[nodiscard]] std::shared_ptr<const Model> model_for(const Data& warped,
                                                       const std::string& kernel = {}) const;
  [[nodiscard]] bool mixes() const { return options_.text("learn") == "bpo"; }
  [[nodiscard]] bool classifies() const { return classifies_; }

 private:
  [[nodiscard]] bool due(const Data& readings, Index revision, const Lesson& before) const;
  [[nodiscard]] Surrogate attempt(const Data& readings, const std::string& kernel, double bend,
                                  const Options& options, const Earlier& earlier = {}) const;
  [[nodiscard]] Surrogate estimate(const Data& readings, const Lesson& before) const;

  Options options_;
  std::vector<std::string> kernels_;
  double sign_;
  bool classifies_;
  bool in_callers_units_;
  Matrix cover_;
};

}  // namespace kriga::impl
