#include "archive/gp.hpp"

#include <cmath>

#include "archive/sections.hpp"
#include "posterior/conditioning.hpp"
#include "posterior/exact.hpp"

namespace kriga::impl {
namespace {

Report data_section(const Data& data) {
  Report section;
  section.add("d", static_cast<double>(data.dimension()));
  section.add("x", flattened(data.x));
  section.add("y", data.y);
  section.add("noise_variance", data.noise);
  return section;
}

Report mixture_section(const Posterior& posterior) {
  Vector thetas;
  Vector jitters;
  Vector sites;
  for (const Component& component : posterior.components) {
    append(thetas, component.theta);
    jitters.push_back(component.jitter);
    for (const Site& site : component.sites)
      sites.insert(sites.end(), {site.precision, site.value});
  }
  Report section;
  section.add("thetas", std::move(thetas));
  section.add("weights", posterior.weights);
  section.add("jitters", std::move(jitters));
  if (posterior.model->link() != nullptr) section.add("sites", std::move(sites));
  return section;
}

Data read_data(const Report& section) {
  const double d = section.number("d");
  const Vector& x = section.list("x");
  const Vector& y = section.list("y");
  const Vector& noise = section.list("noise_variance");
  require(d >= 1 && d <= most_columns && d == std::trunc(d), "d is ", d);
  require(x.size() == y.size() * static_cast<std::size_t>(d) &&
              (noise.empty() || noise.size() == y.size()),
          "x, y and noise_variance differ in their numbers of readings");
  return copy_data(x.data(), std::ssize(y), static_cast<Index>(d), y.data(),
                   noise.empty() ? nullptr : noise.data());
}

Sites read_sites(const Report& section, Index c, Index count, Index n) {
  const Vector& pairs = section.list("sites");
  require(std::ssize(pairs) == 2 * n * count, "it has not a site for each label and component");
  Sites sites;
  for (Index i = c * n; i < (c + 1) * n; ++i) {
    const Site& site = sites.emplace_back(Site{pairs[2 * i], pairs[2 * i + 1]});
    require(site.precision > 0 && site.precision <= 1 && std::isfinite(site.value), "site ", i,
            " is out of range");
  }
  return sites;
}

void read_mixture(const Report& section, Posterior& posterior) {
  const Model& model = *posterior.model;
  check_weighted(section, "thetas", "weights", model);
  posterior.weights = section.list("weights");
  const Vector& jitters = section.list("jitters");
  const Index count = std::ssize(posterior.weights);
  require(count <= most_components && std::ranges::min(posterior.weights) > 0,
          "it has idle components, or too many");
  require(std::ssize(jitters) == count &&
              std::ranges::all_of(jitters, [](double jitter) { return jitter >= 0; }),
          "it has not a jitter for each component");
  require_components(posterior.data->size(), count);
  const Index size = model.parameters().size();
  const double flops = conditioning_flops(model, posterior.data->size());
  make_components(count, flops, posterior, [&](Index c, int thread_limit) {
    const ConstSpan theta = ConstSpan(section.list("thetas")).subspan(c * size, size);
    if (model.link() != nullptr) {
      return component_at(theta, posterior, thread_limit,
                          read_sites(section, c, count, posterior.data->size()),
                          Accuracy::as_given);
    }
    ExactInference inference(model, *posterior.data, thread_limit);
    // Another processor rounds otherwise, and may need more jitter.
    if (!inference.try_condition(theta, jitters[c])) inference.condition(theta);
    return std::move(inference).component();
  });
}

Fit read_fit(const Sections& sections, int thread_limit) {
  const auto learning = std::make_shared<const Learning>(
      Learning{read_options(section_of(sections, "options"), gp_options(), thread_limit),
               section_of(sections, "record")});
  const auto data = std::make_shared<const Data>(read_data(section_of(sections, "data")));
  require_components(data->size(), 1);
  const auto model = std::make_shared<const Model>(formulas_of(learning->options, false), *data);
  require(model->link() == nullptr || as_labels(*data).y == data->y, "its labels are not -1 and 1");
  check_record(learning->record, *model);
  Posterior posterior{model, data, {}, {}, thread_limit};
  read_mixture(section_of(sections, "mixture"), posterior);
  return {std::move(posterior), learning};
}

}  // namespace

std::string save(const Fit& fit) {
  Sections sections;
  sections["file"].add("kind", std::string("gp"));
  sections["options"] = options_section(fit.learning->options, true);
  sections["data"] = data_section(*fit.posterior.data);
  sections["mixture"] = mixture_section(fit.posterior);
  sections["record"] = fit.learning->record;
  return pack(sections);
}

Fit load(std::string_view file, int thread_limit) {
  return read_file(file, "gp",
                   [&](const Sections& sections) { return read_fit(sections, thread_limit); });
}

}  // namespace kriga::impl
