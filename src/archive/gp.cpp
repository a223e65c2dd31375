#include "archive/gp.hpp"

#include <cmath>
#include <numeric>

#include "archive/container.hpp"
#include "posterior/conditioning.hpp"
#include "posterior/exact.hpp"

namespace kriga::impl {
namespace {

// Those that the caller gave, and the formulas whatever their defaults may become. The threads
// belong to the machine.
Report options_section(const Options& options) {
  Report section;
  for (const Option& option : options.table()) {
    const bool wanted = options.given(option.name) || option.type == OptionType::formula;
    if (!wanted || option.name == "threads") continue;
    if (option.type == OptionType::reals) {
      section.add(std::string(option.name), options.get<Vector>(option.name));
    } else if (std::string text = options.text(option.name); !text.empty()) {
      section.add(std::string(option.name), std::move(text));
    }
  }
  return section;
}

Report data_section(const Data& data) {
  Vector x(data.size() * data.dimension());
  transpose(data.x, {x.data(), data.dimension(), data.size(), data.dimension()});
  Report section;
  section.add("d", static_cast<double>(data.dimension()));
  section.add("x", std::move(x));
  section.add("y", data.y);
  section.add("noise_variance", data.noise);
  return section;
}

Report mixture_section(const Posterior& posterior) {
  Vector thetas;
  Vector jitters;
  Vector sites;
  for (const Component& component : posterior.components) {
    thetas.insert(thetas.end(), component.theta.begin(), component.theta.end());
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

// A checksum guards against accidents alone, so everything that is read is checked as input is.

const Report& section_of(const Sections& sections, std::string_view title) {
  const auto found = sections.find(title);
  require(found != sections.end(), "it has no section '", title, "'");
  return found->second;
}

Options read_options(const Report& section, int thread_limit) {
  Options options(gp_options());
  for (const Report::Entry& entry : section.entries()) {
    std::visit([&](const auto& value) { options.set(entry.name, value); }, entry.value);
  }
  options.set("threads", Index{thread_limit});
  return options;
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

// A row of θ for each weight.
void check_weighted(const Report& section, std::string_view rows, std::string_view weights,
                    const Model& model) {
  const ConstSpan thetas = section.list(rows);
  const Vector& shares = section.list(weights);
  const std::size_t size = model.parameters().size();
  require(std::ranges::all_of(shares, [](double share) { return share >= 0; }) &&
              std::abs(std::reduce(shares.begin(), shares.end()) - 1) < 1e-9,
          "'", weights, "' are not shares of 1");
  require(thetas.size() == shares.size() * size, "'", rows, "' has not a row for each weight");
  for (std::size_t i = 0; i < shares.size(); ++i)
    model.parameters().check(thetas.subspan(i * size, size), rows);
}

void check_record(const Report& record, const Model& model) {
  const std::string& learn = record.text("learn");
  require(learn == "ml" || learn == "bpo", "the learner is neither ml nor bpo");
  model.parameters().check(record.list("theta"), "theta");
  require(record.list("theta_mean").size() == record.list("theta").size(),
          "theta_mean is not as long as theta");
  if (learn == "ml") return;
  check_weighted(record, "bpo.nodes", "bpo.weights", model);
  require(record.list("bpo.densities").size() == record.list("bpo.weights").size(),
          "bpo.densities is not as long as bpo.weights");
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
  const std::string& kind = section_of(sections, "file").text("kind");
  require(kind == "gp", "it holds another kind of thing than a gp");
  const auto learning = std::make_shared<const Learning>(Learning{
      read_options(section_of(sections, "options"), thread_limit), section_of(sections, "record")});
  const auto data = std::make_shared<const Data>(read_data(section_of(sections, "data")));
  require_components(data->size(), 1);
  const auto model = std::make_shared<const Model>(formulas_of(learning->options), *data);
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
  sections["options"] = options_section(fit.learning->options);
  sections["data"] = data_section(*fit.posterior.data);
  sections["mixture"] = mixture_section(fit.posterior);
  sections["record"] = fit.learning->record;
  return pack(sections);
}

Fit load(std::string_view file, int thread_limit) {
  const Sections sections = unpack(file);
  try {
    return read_fit(sections, thread_limit);
  } catch (const Error& error) {
    if (error.cause() == Cause::out_of_memory) throw;
    fail(Cause::invalid_file, "the file holds no valid model: ", error.what());
  }
}

}  // namespace kriga::impl
