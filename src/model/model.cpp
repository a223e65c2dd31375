#include "model/model.hpp"

#include <map>

#include "model/guesses.hpp"

namespace kriga::impl {
namespace {

constexpr std::string_view noise_name = "gaussian.noise_variance";

// Hands each setting, such as se2.lengthscale[0] = 1, to the term that it names.
void distribute(std::vector<Setting> settings, Formula& kernel, Term& likelihood) {
  if (settings.empty()) return;
  std::map<std::string, Term*, std::less<>> owners;
  if (likelihood.name == "gaussian") owners.emplace(noise_name, &likelihood);
  for (Term& term : kernel.terms) {
    for (const auto name : kernel_parameters(term.name)) owners[cat(term.label, ".", name)] = &term;
  }
  for (Setting& setting : settings) {
    const auto owner = owners.find(setting.name);
    if (owner == owners.end()) {
      std::vector<std::string_view> known;
      known.reserve(owners.size());
      for (const auto& entry : owners) known.emplace_back(entry.first);
      setting.place.fail(unknown("hyperparameter", setting.name, known));
    }
    setting.name.erase(0, setting.name.find('.') + 1);
    setting.overrides = true;
    owner->second->settings.push_back(std::move(setting));
  }
}

const Link* link_in(const Term& likelihood) {
  const auto found = std::ranges::find(links(), likelihood.name, &Link::name);
  return found == links().end() ? nullptr : &*found;
}

bool holds_scale(const Parameter& parameter) {
  return parameter.scale_power != 0 && parameter.limited && parameter.guess.bounds.high > 0;
}

}  // namespace

Formula parse_likelihood(std::string_view text) {
  std::vector<std::string_view> names = names_of(links());
  names.insert(names.begin(), "gaussian");
  Formula formula = parse_formula("likelihood", text, names);
  formula.terms.back().place.require(formula.terms.size() == 1, "a likelihood is one term");
  const Term& term = formula.terms[0];
  term.require_no_columns();
  term.require_only(term.name == "gaussian" ? std::vector<std::string_view>{"noise_variance"}
                                            : std::vector<std::string_view>());
  return formula;
}

const Link* link_of(std::string_view likelihood) {
  return link_in(parse_likelihood(likelihood).terms[0]);
}

std::vector<Setting> parse_hyperparameters(std::string_view text) {
  return parse_settings("hyperparameters", text);
}

Model::Model(const Formulas& formulas, const Data& data)
    : Model(formulas, data, without_drowned(data)) {}

Model::Model(const Formulas& formulas, const Data& data, const std::optional<Data>& telling)
    : Model(formulas, telling ? *telling : data, input_scales(data, formulas.searched),
            std::move(parse_likelihood(formulas.likelihood).terms[0])) {
  free_scale_ =
      free_scale_ && std::ranges::all_of(data.noise, [](double known) { return known == 0; });
}

Model::Model(const Formulas& formulas, const Data& data, std::span<const InputScale> scales,
             Term likelihood)
    : link_(link_in(likelihood)),
      approximation_(formulas.approximation),
      mean_(parse_mean(formulas.mean), data, scales, link_ != nullptr) {
  Formula kernel_formula = parse_kernel(formulas.kernel);

  distribute(parse_hyperparameters(formulas.hyperparameters), kernel_formula, likelihood);
  // A classifier's prior holds lengthscales near their start, which one far point must not set.
  built_ = link_ != nullptr ? build_kernel(kernel_formula, data, without_outliers(scales, data),
                                           mean_, formulas.searched)
                            : build_kernel(kernel_formula, data, scales, mean_, formulas.searched);
  if (link_ == nullptr) add_noise(likelihood, data);
}

void Model::add_noise(const Term& likelihood, const Data& data) {
  const Setting* noise = likelihood.scalar("noise_variance");
  noise_written_ = noise != nullptr;
  const bool all_known = !data.noise.empty() && !noise_written_;
  built_.parameters.add(
      {.name = std::string(noise_name),
       .slots = {kernel().coefficient_count()},
       .domain = non_negative,
       .guess = all_known ? Guess::exactly(0) : noise_guess.times(built_.detail_variance),
       .scale_power = 1,
       .is_noise = true},
      noise);
  free_scale_ = built_.one_scale && std::ranges::none_of(parameters(), holds_scale);
}

Model Model::with_mean_for(const Data& data) const {
  Model moved = *this;
  const std::optional<Data> telling = without_drowned(data);
  moved.mean_.fit_prior(telling ? *telling : data, mean_.free_slopes() ? input_scales(data, false)
                                                                       : std::vector<InputScale>());
  return moved;
}

void Model::require_regression(std::string_view call, std::string_view mend) const {
  if (link_ == nullptr) return;
  fail(Cause::invalid_argument, call, " is for regression, but this model is a classifier (",
       link_->name, "); ", mend);
}

void Model::require_classifier(std::string_view call) const {
  require(link_ != nullptr, call,
          " is for classifiers, but this model has Gaussian noise; fit with likelihood = probit");
}

std::string Model::likelihood_text(ConstSpan theta) const {
  return link_ != nullptr ? cat(link_->name) : cat("gaussian(noise_variance = ", theta.back(), ")");
}

Vector Model::coefficients(ConstSpan theta) const {
  Vector values(kernel().coefficient_count() + 1, 1.0);
  values.back() = 0;
  parameters().to_coefficients(theta, values);
  return values;
}

}  // namespace kriga::impl
