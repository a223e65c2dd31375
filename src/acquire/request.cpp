#include "acquire/request.hpp"

#include <array>
#include <cmath>
#include <numeric>

#include "numerics/random.hpp"
#include "numerics/weights.hpp"

namespace kriga::impl {
namespace {

using enum OptionType;

constexpr Index usual_targets = 512;

constexpr std::array table{
    Option{"criterion", choice, "auto",
           "What a pick gains; `auto` is `integrated_variance`, or `epig` for a classifier.", 0, 0,
           "auto", nullptr, selection_criteria},
    Option{"planned", reals, "", "Points that will be read in any case, as rows of d."},
    Option{"costs", reals, "", "A positive cost for each candidate; none is 1 each."},
    Option{"budget", real, "auto", "The most that the picks may cost in all; `auto` is no limit.",
           0, 1e300},
    Option{"min_gain", real, "auto", "The least gain that is worth a pick; `auto` is any.", -1e300,
           1e300},
    Option{"targets", reals, "", "Where predictions matter, as rows of d; none is the candidates."},
    Option{"target_weights", reals, "", "A weight for each target; none is equal weights."},
    Option{"max_targets", integer, "0",
           "More targets than this are sampled down to it; 0 is no limit if you set `criterion` to "
           "`integrated_variance`, and 512 otherwise.",
           0, 1e9},
    Option{"threshold", real, "auto",
           "The level of f for `straddle`; `auto` is 0, for a classifier alone.", -1e100, 1e100},
    Option{"noise_variance", real, "auto",
           "The noise of the readings to come; `auto` is the likelihood's.", 0, 1e200},
    Option{"lazy", integer, "1",
           "1 scores only those candidates that may be best, where that is valid; 0 scores all.", 0,
           1},
    Option{"seed", integer, "0", "Keys the sample of targets.", -infinity, infinity},
};

const CriterionKind& kind_for(const Model& model, bool mixture, const Options& options) {
  const auto& name = options.get<std::string>("criterion");
  if (name == "auto")
    return criterion_named(model.link() != nullptr ? "epig" : "integrated_variance");
  const CriterionKind& kind = criterion_named(name);
  const std::string call = cat("criterion = ", name);
  if (kind.serves == CriterionKind::Serves::regression)
    model.require_regression(call, "use epig or bald");
  if (kind.serves == CriterionKind::Serves::classifiers) model.require_classifier(call);
  require(!kind.needs_mixture || mixture, call,
          " needs a mixture, but this model has one component; fit with learn = bpo");
  return kind;
}

void require_relevance(const Model& model, const CriterionKind& kind, const Options& options) {
  const auto require_for = [&](bool CriterionKind::* has, const char* name, bool given) {
    if (!given || kind.*has) return;
    fail(Cause::invalid_argument, "option '", name, "' is for criterion = ", criteria_that(has),
         ", not for ", kind.name);
  };
  for (const char* name : {"targets", "target_weights", "max_targets"})
    require_for(&CriterionKind::has_targets, name, options.given(name));
  const bool has_threshold = options.text("threshold") != "auto";
  require_for(&CriterionKind::has_threshold, "threshold", has_threshold);
  require(!kind.has_threshold || has_threshold || model.link() != nullptr,
          "criterion = ", kind.name, " needs the option 'threshold'");
  if (options.text("noise_variance") != "auto")
    model.require_regression("option 'noise_variance'", "leave it out");
}

Points points_in(const Options& options, const char* name, Index d) {
  const auto& values = options.get<Vector>(name);
  require(std::ssize(values) % d == 0, "option '", name, "' has ", values.size(),
          " numbers, which are not whole rows of ", d);
  return {values.data(), std::ssize(values) / d, d, name};
}

// A list that is empty or has a number for each point, from `least` to 10¹⁰⁰.
ConstSpan list_in(const Options& options, const char* name, Index count, double least) {
  const auto& values = options.get<Vector>(name);
  require(values.empty() || std::ssize(values) == count, "option '", name, "' has ", values.size(),
          " numbers for ", count, " points");
  for (Index i = 0; i < std::ssize(values); ++i) {
    require(values[i] >= least && values[i] <= largest_value, name, "[", i, "] is ", values[i],
            "; it must be ", least > 0 ? "positive, " : "", "from ", least, " to ", largest_value);
  }
  return values;
}

Rules rules_of(const Options& options, Index candidates, Index count) {
  require(count >= 0, "count is ", count, "; it must not be negative");
  Rules rules{.count = count, .costs = list_in(options, "costs", candidates, 1 / largest_value)};
  rules.budget = options.real_or("budget", rules.budget);
  rules.least_gain = options.real_or("min_gain", rules.least_gain);
  rules.lazy = options.get<Index>("lazy") != 0;
  return rules;
}

// Which of the targets are used, and their weights, which sum to one.
struct Sample {
  std::vector<Index> rows;
  Vector weights;
};

// Systematic sampling by weight, in a random order. A target that is drawn often is kept once.
Sample sample_of(ConstSpan given, Index count, Index most, Index seed) {
  const double total =
      given.empty() ? static_cast<double>(count) : std::reduce(given.begin(), given.end());
  require(total > 0 || count == 0, "option 'target_weights' is all zeros");
  const auto weight = [&](Index i) { return (given.empty() ? 1 : given[i]) / total; };
  Sample sample;
  if (count <= most) {
    for (Index i = 0; i < count; ++i) {
      sample.rows.push_back(i);
      sample.weights.push_back(weight(i));
    }
    return sample;
  }
  const std::vector<Index> order = Random(seed, Purpose::subset, 1).permutation(count);
  Vector shuffled(count);
  std::ranges::transform(order, shuffled.begin(), weight);
  for (const Index drawn : resample(shuffled, most, 0.5)) {
    if (sample.rows.empty() || sample.rows.back() != order[drawn]) {
      sample.rows.push_back(order[drawn]);
      sample.weights.push_back(0);
    }
    sample.weights.back() += 1 / static_cast<double>(most);
  }
  return sample;
}

Index whole_bands(Index rows) { return ceil_div(rows, band_height) * band_height; }

void fill_last_band(View x, Index rows) {
  for (Index i = rows; i < whole_bands(rows); ++i)
    copy(x.row_range(rows - 1, 1), x.row_range(i, 1));
}

}  // namespace

std::span<const Option> select_options() { return table; }

const CriterionKind& criterion_for(const Model& model, bool mixture, const Options& options) {
  const CriterionKind& kind = kind_for(model, mixture, options);
  require_relevance(model, kind, options);
  return kind;
}

Request::Request(const Posterior& posterior, const Points& candidates, Index count,
                 const Options& options)
    : kind(criterion_for(*posterior.model, posterior.size() > 1, options)),
      rules(rules_of(options, candidates.size(), count)),
      threshold(options.real_or("threshold", 0)),
      sizes_{static_cast<double>(posterior.data->size()), 0, 0, 0,
             static_cast<double>(posterior.size())} {
  if (const double given = options.real_or("noise_variance", -1); given >= 0) noise = given;
  rules.bounded = kind.monotone_submodular;
  lay_out(candidates, options);
  const bool may_stop = std::isfinite(rules.budget) || std::isfinite(rules.least_gain);
  require_room(may_stop ? menu.planned : most_picks());
}

void Request::lay_out(const Points& candidates, const Options& options) {
  const Points planned = points_in(options, "planned", candidates.dimension());
  const bool own_targets = options.given("targets");
  const Points targets =
      own_targets ? points_in(options, "targets", candidates.dimension()) : candidates;
  const bool whole = options.get<std::string>("criterion") == "integrated_variance";
  Index most = options.get<Index>("max_targets");
  if (most == 0) most = whole ? targets.size() : usual_targets;
  Sample sample;
  if (kind.has_targets) {
    sample = sample_of(list_in(options, "target_weights", targets.size(), 0), targets.size(), most,
                       options.get<Index>("seed"));
  }

  const Index sites = candidates.size() + planned.size();
  const Index apart = own_targets || targets.size() > most ? std::ssize(sample.rows) : 0;
  menu = {Matrix(whole_bands(sites) + whole_bands(apart), candidates.dimension()),
          candidates.size(), planned.size(), apart > 0 ? whole_bands(sites) / band_height : 0,
          std::move(sample.weights)};
  menu.target_weights.resize(whole_bands(std::ssize(menu.target_weights)));
  candidates.copy_to(0, menu.x.row_range(0, menu.candidates));
  planned.copy_to(0, menu.x.row_range(menu.candidates, menu.planned));
  fill_last_band(menu.x, sites);
  for (Index i = 0; i < apart; ++i)
    targets.copy_to(sample.rows[i], menu.x.row_range(whole_bands(sites) + i, 1));
  fill_last_band(menu.x, whole_bands(sites) + apart);
  sizes_.candidates = static_cast<double>(sites);
  sizes_.targets = static_cast<double>(apart);
}

void Request::require_room(Index picks) const {
  Sizes s = sizes_;
  s.picks = static_cast<double>(std::min(picks + panel_width, most_picks()));
  const double belief =
      s.components * (s.picks + 2) * (s.candidates + s.targets + s.readings + s.picks / 2);
  require_memory(belief + (kind.doubles != nullptr ? kind.doubles(s) : 0),
                 cat("criterion = ", kind.name, ", with ", s.picks, " picks and ", s.components,
                     " components, on"),
                 menu.candidates);
}

}  // namespace kriga::impl
