#include "learn/options.hpp"

#include <array>
#include <cmath>

#include "posterior/posterior.hpp"

namespace kriga::impl {
namespace {

using enum OptionType;

template <auto Parse>
constexpr Option formula_option(std::string_view name, std::string_view fallback,
                                std::string_view help) {
  return {name, formula, fallback, help, 0, 0, "", [](std::string_view text) { Parse(text); }};
}

std::vector<Setting> parse_moments(std::string_view option, std::string_view text) {
  std::vector<Setting> settings = parse_settings(option, text);
  for (const Setting& setting : settings) {
    setting.place.require(setting.fixed && !setting.is_list, "write a weight as name = number");
    setting.place.require(setting.values[0] >= 0, "a weight cannot be negative (",
                          setting.values[0], ")");
  }
  return settings;
}
auto parse_first_moments(std::string_view text) { return parse_moments("bpo.first_moment", text); }
auto parse_second_moments(std::string_view text) {
  return parse_moments("bpo.second_moment", text);
}

constexpr std::array table{
    formula_option<parse_kernel>("kernel", "matern52", "The covariance function."),
    formula_option<parse_mean>("mean", "constant", "The prior mean."),
    formula_option<parse_likelihood>("likelihood", "gaussian",
                                     "The noise in y, or a classifier's link."),
    formula_option<parse_hyperparameters>(
        "hyperparameters", "",
        "Values, starts and bounds by full name; they outrank the formulas'."),
    Option{"inference", choice, "ep", "How a classifier's posterior is approximated.", 0, 0,
           "ep, laplace"},
    Option{"inference.max_sweeps", integer, "200",
           "The most sweeps over a classifier's sites, once θ is learned.", 1, 1e5},
    Option{"learn", choice, "auto",
           "How free hyperparameters are learned; `auto` is `bpo` on few points and `ml` on many.",
           0, 0, "auto, ml, bpo"},
    Option{"seed", integer, "0", "Keys the random starts, subsets and nodes.", -infinity, infinity},
    Option{"threads", integer, "0",
           "The most threads for the fit and for later calls on the model; 0 is the cores that the "
           "process may use.",
           0, 1024},
    Option{"max_evaluations", integer, "0",
           "The most evaluations in the whole fit; 0 is no limit for `ml`, and at most 100000 for "
           "`bpo`.",
           0, 1e7},
    Option{"max_seconds", real, "1e+09", "The time after which no further evaluation starts.", 0,
           1e9},
    Option{"ml.objective", choice, "evidence", "The log probability to maximise.", 0, 0,
           "evidence, leave_one_out"},
    Option{"ml.prior", choice, "auto",
           "A prior on θ to add to it; `auto` is `weak` for a classifier under `learn = auto`.", 0,
           0, "auto, none, weak"},
    Option{"ml.starts", integer, "0", "Local searches to begin; 0 lets the problem decide.", 0,
           10'000},
    Option{"ml.start", reals, "", "A first start for all of θ, such as another fit's `theta`."},
    Option{"ml.tolerance", real, "0.001", "The gain in the objective below which a search ends.",
           1e-12, 1},
    Option{"ml.max_evaluations", integer, "1000", "The most evaluations in one local search.", 1,
           1e9},
    Option{"bpo.loss", choice, "log", "The loss whose mean is the risk.", 0, 0, "", nullptr,
           loss_names},
    Option{"bpo.validation", choice, "leave_one_out", "Whether a reading helps to predict itself.",
           0, 0, "leave_one_out, in_sample"},
    Option{"bpo.threshold", real, "auto",
           "The miss at which `truncated_squared` levels off and `zero_one` steps; `auto` is half "
           "the sd of y.",
           1e-100, 1e100},
    Option{"bpo.entropy", real, "auto",
           "The weight of the negative entropy; `auto` is 2/n, in the unit of the loss.", 0, 1e300},
    Option{"bpo.sparsity", real, "0", "The weight of the support's volume.", 0, 1e300},
    formula_option<parse_first_moments>(
        "bpo.first_moment", "", "Weights of hyperparameters' means, as in `se.precision = 0.1`."),
    formula_option<parse_second_moments>("bpo.second_moment", "",
                                         "The same for their mean squares."),
    Option{"bpo.quadrature", integer, "32", "Gauss–Hermite points for a loss callback.", 1, 200},
    Option{"bpo.solver", choice, "bracketing", "How the dual is maximised.", 0, 0,
           "bracketing, probabilistic_bisection, stochastic_gradient"},
    Option{"bpo.placement", choice, "auto",
           "Where nodes go; `auto` is `grid` for up to 3 free hyperparameters.", 0, 0,
           "auto, grid, sampler"},
    Option{"bpo.grid", integer, "0",
           "Cells along each axis before refinement; 0 lets the problem decide.", 0, 1e6},
    Option{"bpo.resolution", integer, "0",
           "The effective sample size to reach; 1 leaves a grid unrefined, and 0 lets the problem "
           "decide.",
           0, 1e6},
    Option{"bpo.components", integer, "32",
           "The most components to keep; a prediction's time grows with them.", 1, most_components},
    Option{"bpo.memory", real, "1e9", "The most bytes that the components may take.", 1, 1e300},
};

// A weight for each hyperparameter. A name without a column serves all columns, and a name with
// one outranks it.
Vector moment_weights(std::vector<Setting> settings, const ParameterTable& parameters) {
  Vector weights(parameters.size());
  std::ranges::partition(settings, [](const Setting& setting) { return !setting.column; });
  for (const Setting& setting : settings) {
    const std::string name =
        setting.column ? cat(setting.name, "[", *setting.column, "]") : setting.name;
    bool found = false;
    for (Index i = 0; i < parameters.size(); ++i) {
      if (parameters[i].name != name && !parameters[i].name.starts_with(name + "[")) continue;
      weights[i] = setting.values[0];
      found = true;
    }
    if (!found) setting.place.fail(unknown("hyperparameter", name, names_of(parameters)));
  }
  return weights;
}

DualSolver solver_named(std::string_view name) {
  if (name == "bracketing") return DualSolver::bracketing;
  return name == "stochastic_gradient" ? DualSolver::stochastic_gradient
                                       : DualSolver::probabilistic_bisection;
}

}  // namespace

std::span<const Option> gp_options() { return table; }

Formulas formulas_of(const Options& options, bool searched) {
  return {options.get<std::string>("kernel"),
          options.get<std::string>("mean"),
          options.get<std::string>("likelihood"),
          options.get<std::string>("hyperparameters"),
          {options.get<std::string>("inference") == "laplace",
           options.get<Index>("inference.max_sweeps")},
          searched};
}

int thread_limit_of(const Options& options) {
  return static_cast<int>(options.get<Index>("threads"));
}

EstimateSettings estimate_settings(const Options& options, const Model& model) {
  const bool evidence = options.get<std::string>("ml.objective") == "evidence";
  if (!evidence) model.require_regression("ml.objective = leave_one_out", "use learn = bpo");
  const auto& prior = options.get<std::string>("ml.prior");
  const bool advised = model.link() != nullptr && options.get<std::string>("learn") == "auto";
  return {.score = evidence ? Score::evidence : Score::leave_one_out,
          .prior = prior == "weak" || (prior == "auto" && advised),
          .starts = options.get<Index>("ml.starts"),
          .evaluations = options.get<Index>("ml.max_evaluations"),
          .tolerance = options.get<double>("ml.tolerance"),
          .start = options.get<Vector>("ml.start"),
          .seed = options.get<Index>("seed"),
          .thread_limit = thread_limit_of(options)};
}

BpoSettings bpo_settings(const Options& options, const Callbacks& callbacks, const Model& model,
                         const Data& data) {
  const auto text = [&](std::string_view name) -> const std::string& {
    return options.get<std::string>(name);
  };
  const double sd = std::sqrt(model.mean().unexplained_variance(data));
  const Loss loss = callbacks.loss ? Loss(callbacks.loss, options.get<Index>("bpo.quadrature"))
                                   : Loss(text("bpo.loss"),
                                          options.real_or("bpo.threshold", sd / 2), model.link());
  const double entropy = 2 * loss.unit(sd) / static_cast<double>(std::max<Index>(data.size(), 1));
  return {
      .risk = {loss,
               text("bpo.validation") == "in_sample" ? Validation::in_sample
                                                     : Validation::leave_one_out,
               {moment_weights(parse_first_moments(text("bpo.first_moment")), model.parameters()),
                moment_weights(parse_second_moments(text("bpo.second_moment")),
                               model.parameters())}},
      .penalty = {options.real_or("bpo.entropy", entropy), options.get<double>("bpo.sparsity"),
                  callbacks.penalty},
      .solver = solver_named(text("bpo.solver")),
      .grid = text("bpo.placement") == "auto" ? std::nullopt
                                              : std::optional(text("bpo.placement") == "grid"),
      .cells = options.get<Index>("bpo.grid"),
      .effort = {options.get<Index>("bpo.resolution"), options.get<Index>("max_evaluations")},
      .components = options.get<Index>("bpo.components"),
      .memory = options.get<double>("bpo.memory"),
      .automatic = text("learn") == "auto",
      .seed = options.get<Index>("seed"),
      .thread_limit = thread_limit_of(options)};
}

}  // namespace kriga::impl
