// ½ log of var(y | the picks) over var(y | all the other sites) (Krause, Singh and Guestrin 2008).
//
// With P the precision of readings at all the sites, the second variance is 1/Pᵢᵢ. Taking the picks
// out of "the others" is a Schur complement of P, and so a second partial Cholesky factor.
#include <cmath>

#include "acquire/criterion.hpp"
#include "numerics/blas.hpp"
#include "posterior/exact.hpp"

namespace kriga::impl {
namespace {

// The sites, and then the data, with the noise that each adds to the component's own.
Data sites_and_data(const Belief& belief, Index c) {
  const Data& data = *belief.posterior.data;
  const Component& component = belief.posterior.components[c];
  const Index m = belief.menu.candidates + belief.menu.planned;
  Data all{Matrix(m + data.size(), data.dimension()),
           {},
           Vector(m, belief.noise(c) - component.noise_variance())};
  copy(belief.menu.x.row_range(0, m), all.x.row_range(0, m));
  copy(data.x, all.x.row_range(m, data.size()));
  for (Index i = 0; i < data.size(); ++i)
    all.noise.push_back(data.known_noise(i) + component.jitter);
  for (Index i = 0; i < all.size(); ++i)
    all.y.push_back(belief.posterior.model->mean().known(all.x, i));
  return all;
}

// One component's P = U Uᵀ − C Cᵀ, less the picks. P itself is never formed.
class Others {
 public:
  Others(const Belief& belief, Index c)
      : p_(inverse(belief, c)), rest_(belief.menu.bands(), belief.most_picks()) {
    const Vector diagonal = p_.diagonal();
    const Index sites = belief.menu.candidates + belief.menu.planned;
    for (Index i = 0; i < sites; ++i) {
      rest_.variance[i] = diagonal[i];
      least_.push_back(1 / (belief[c].variance[i] + belief.noise(c)));
    }
  }

  // Knowing fewer sites leaves more variance, up to that given none.
  [[nodiscard]] double precision(Index i) const { return std::max(rest_.variance[i], least_[i]); }
  [[nodiscard]] Index picks() const { return rest_.readings(); }

  void pick(Index i) {
    catch_up(i / band_height);
    const Index n = p_.u().size();
    if (picks() % panel_width == 0) rows_.emplace_back(panel_width, n + p_.c().cols);
    const View row = rows_.back().row_range(picks() % panel_width, 1);
    const ConstView u = u_rows(i, 1);
    copy(u, row.col_range(n - u.cols, u.cols));
    copy(p_.c().row_range(i, 1), row.col_range(n, p_.c().cols));
    rest_.read(i, precision(i) - rest_.variance[i], 0);
  }

  void catch_up(Index band) {
    const Index top = band * band_height;
    const Index n = p_.u().size();
    const ConstView u = u_rows(top, std::min(band_height, n - top));
    rest_.catch_up(band, [&](Index first, View out) {
      const ConstView rows = rows_[first / panel_width].row_range(first % panel_width, out.cols);
      fill(out, 0);
      add_product(1, u, transposed(rows.col_range(n - u.cols, u.cols)), out.row_range(0, u.rows));
      add_product(-1, p_.c().row_range(top, u.rows), transposed(rows.col_range(n, p_.c().cols)),
                  out.row_range(0, u.rows));
    });
  }

 private:
  static Precision inverse(const Belief& belief, Index c) {
    const Posterior& posterior = belief.posterior;
    const Data all = sites_and_data(belief, c);
    ExactInference inference(*posterior.model, all, posterior.thread_limit);
    inference.condition(posterior.components[c].theta);
    Precision p(all.size(), posterior.model->mean().free_count());
    p.compute(inference.component(), inference.threads());
    return p;
  }

  // They lie in one strip, and are zero to the left of it.
  [[nodiscard]] ConstView u_rows(Index first, Index count) const {
    const Index strip = p_.u().strip_of(first);
    return p_.u().strip(strip).row_range(first - p_.u().first(strip), count);
  }

  Precision p_;
  LazyNormal rest_;
  Vector least_;
  std::vector<Matrix> rows_;  // of U and C at the picks; a panel's in each
};

class MutualInformation : public Criterion {
 public:
  explicit MutualInformation(Belief& belief) : Criterion(belief) {
    others_.reserve(belief.size());
    for (Index c = 0; c < belief.size(); ++c) others_.emplace_back(belief, c);
  }

  [[nodiscard]] bool diminishing() const override { return true; }
  [[nodiscard]] double flops() const override {
    return 8 * static_cast<double>(belief_.menu.x.rows);
  }

  void prepare() override {
    for (Others& others : others_) {
      while (others.picks() < std::ssize(belief_.picks()))
        others.pick(belief_.picks()[others.picks()]);
    }
  }

  void score(Index band, Span gains) override {
    const Index top = band * band_height;
    std::ranges::fill(gains, 0);
    for (Index c = 0; c < belief_.size(); ++c) {
      others_[c].catch_up(band);
      for (Index i = top; i < std::min(top + band_height, belief_.menu.candidates); ++i) {
        const double ratio = (belief_[c].variance[i] + belief_.noise(c)) * others_[c].precision(i);
        gains[i - top] += belief_.weight(c) * std::log(ratio) / 2;
      }
    }
  }

 private:
  std::vector<Others> others_;
};

}  // namespace

std::unique_ptr<Criterion> make_mutual_information(Belief& belief, double /*threshold*/) {
  return std::make_unique<MutualInformation>(belief);
}

double mutual_information_doubles(const Sizes& s) {
  const double all = s.candidates + s.readings;
  return (s.components + 1) * all * all / 2 + 2 * s.components * all * s.picks;
}

}  // namespace kriga::impl
