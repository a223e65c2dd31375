#include "archive/bandit.hpp"

#include "archive/lesson.hpp"
#include "archive/sections.hpp"
#include "loop/options.hpp"

namespace kriga::impl {
namespace {

constexpr double most_rounds = 1e15;
constexpr double largest_square = 1e250;

// A row is some numbers, then an arm, then its input.
void append_row(Vector& rows, const Vector& numbers, const Locus& locus) {
  append(rows, numbers);
  rows.push_back(static_cast<double>(locus.arm));
  append(rows, locus.x);
}

void write_reservoir(const std::string& name, const Reservoir& reservoir, Report& section) {
  section.add(name, reservoir.values);
  section.add(name + ".offered", static_cast<double>(reservoir.offered));
}

Report rewards_section(const Rewards& rewards) {
  Vector cells;
  Vector recent;
  for (const auto& [locus, t] : rewards.cells.all)
    append_row(cells, {t.time, t.mean, t.weight, t.squares, t.freedom, t.blur}, locus);
  for (const Reward& reward : rewards.recent)
    append_row(recent, {reward.time, reward.value}, reward.locus);
  Report section;
  section.add("cells", std::move(cells));
  section.add("recent", std::move(recent));
  write_reservoir("sample", rewards.samples.all, section);
  write_reservoir("distinct", rewards.samples.distinct, section);
  section.add("widest", rewards.widest);
  section.add("count", static_cast<double>(rewards.count));
  section.add("wild", static_cast<double>(rewards.wild));
  section.add("binary", rewards.binary ? 1.0 : 0.0);
  return section;
}

Report tickets_section(const Tickets& tickets) {
  Vector open;
  for (const auto& [ticket, choice] : tickets.open)
    append_row(open, {choice.time, static_cast<double>(ticket)}, choice.locus);
  Report section;
  section.add("open", std::move(open));
  section.add("issued", static_cast<double>(tickets.issued));
  section.add("expired", static_cast<double>(tickets.expired));
  section.add("delay", tickets.delay);
  return section;
}

Report belief_section(const ArmBelief& belief) {
  Report section;
  section.add("mean", belief.mean);
  section.add("variance", belief.variance);
  Vector columns;
  for (Index j = 0; j < belief.root.cols; ++j) append(columns, belief.root.col(j));
  section.add("root", std::move(columns));
  section.add("noise", belief.noise);
  section.add("time", belief.time);
  return section;
}

double between(double value, double low, double high, std::string_view name) {
  require(value >= low && value <= high, "'", name, "' has the value ", value);
  return value;
}

const Vector& list_between(const Report& section, std::string_view name, double low, double high) {
  for (const double value : section.list(name)) between(value, low, high, name);
  return section.list(name);
}

// Calls use(numbers, locus) for each row. The first of the `lead` numbers is a time.
template <class Use>
void read_rows(const Report& section, std::string_view name, Index lead, const Bandit& bandit,
               const Use& use) {
  const Index context_size = bandit.experience.context_size;
  const Index d = bandit.arms().columns().cols + std::max<Index>(context_size, 0);
  const ConstView rows = rows_in(section, name, lead + 1 + d);
  require(rows.cols == 0 || context_size >= 0, "it has '", name, "' but no context_size");
  for (Index i = 0; i < rows.cols; ++i) {
    const ConstSpan row = rows.col(i);
    between(row[0], 0, bandit.experience.time, name);
    const bool joined = name == "cells" && row[lead] == Locus::several;
    const auto last = static_cast<double>(bandit.arms().size() - 1);
    use(row, Locus{joined ? Locus::several : whole(row[lead], last, name),
                   Points(&row[lead + 1], 1, d, name).rows()[0]});
  }
}

Reservoir read_reservoir(const Report& section, const std::string& name) {
  require(section.list(name).size() <= Reservoir::capacity, "'", name, "' is too long");
  return {list_between(section, name, -largest_value, largest_value),
          whole(section.number(name + ".offered"), most_rounds, name)};
}

void read_rewards(const Report& section, Bandit& bandit) {
  Rewards& rewards = bandit.experience.rewards;
  read_rows(section, "cells", 6, bandit, [&](ConstSpan row, const Locus& locus) {
    rewards.cells.add(
        locus,
        {row[0], between(row[1], -largest_value, largest_value, "cells"),
         between(row[2], 1e-30, most_rounds, "cells"), between(row[3], 0, largest_square, "cells"),
         between(row[4], 0, most_rounds, "cells"), between(row[5], 0, 1e125, "cells")});
  });
  read_rows(section, "recent", 2, bandit, [&](ConstSpan row, Locus locus) {
    rewards.recent.push_back(
        {std::move(locus), row[0], between(row[1], -largest_value, largest_value, "recent")});
  });
  rewards.samples = {read_reservoir(section, "sample"), read_reservoir(section, "distinct")};
  rewards.widest = between(section.number("widest"), 0, largest_square, "widest");
  require(rewards.recent.size() <= Rewards::window &&
              rewards.cells.size() <= bandit.most_cells(bandit.experience.context_size),
          "it keeps too many rewards");
  rewards.count = whole(section.number("count"), most_rounds, "count");
  rewards.wild = whole(section.number("wild"), most_rounds, "wild");
  rewards.binary = whole(section.number("binary"), 1, "binary") == 1;
}

void read_tickets(const Report& section, Bandit& bandit) {
  Tickets& tickets = bandit.tickets;
  tickets.issued = whole(section.number("issued"), most_rounds, "issued");
  tickets.expired = whole(section.number("expired"), most_rounds, "expired");
  tickets.delay = between(section.number("delay"), -1, most_rounds, "delay");
  read_rows(section, "open", 2, bandit, [&](ConstSpan row, Locus locus) {
    tickets.open[whole(row[1], section.number("issued") - 1, "open")] = {std::move(locus), row[0]};
  });
}

ArmBelief read_belief(const Report& section, Index m) {
  const ConstView columns = rows_in(section, "root", m);
  list_between(section, "root", -largest_square, largest_square);
  ArmBelief belief{list_between(section, "mean", -largest_square, largest_square),
                   list_between(section, "variance", 0, largest_square), Matrix(m, columns.cols),
                   between(section.number("noise"), 1e-250, largest_square, "noise"),
                   between(section.number("time"), 0, most_rounds, "time")};
  require(std::ssize(belief.mean) == m && std::ssize(belief.variance) == m,
          "the belief is not of every arm");
  copy(columns, belief.root);
  return belief;
}

Arms read_arms(const Report& section) {
  const Index count = std::ssize(section.list("pulls"));
  const Index d = whole(section.number("d"), most_bandit_inputs, "d");
  require(std::ssize(section.list("arms")) == count * d, "'arms' has not a row for each arm");
  return {section.list("arms").data(), count, d};
}

void read_experience(const Sections& sections, Bandit& bandit) {
  const Report& own = section_of(sections, "bandit");
  Experience& experience = bandit.experience;
  experience.context_size =
      whole(own.number("context_size") + 1, most_bandit_inputs + 1, "context_size") - 1;
  experience.time = static_cast<double>(whole(own.number("rounds"), most_rounds, "rounds"));
  read_rewards(section_of(sections, "rewards"), bandit);
  const auto model_for = [&](const std::string& kernel) {
    require(experience.context_size >= 0, "it has a lesson but no context_size");
    return bandit.teacher().model(experience.rewards.cells, experience.context_size, kernel);
  };
  const auto size = [&](const char* name) {
    return between(own.number(name), 0, largest_square, name);
  };
  experience.lesson = {read_lesson(sections, 0, model_for), size("spread"), size("guess"),
                       size("noise")};
  require(experience.lesson.weights.empty() == (experience.rewards.count == 0),
          "it has rewards without a lesson, or the reverse");
}

}  // namespace

std::string save(const Bandit& bandit) {
  const Arms& arms = bandit.arms();
  const Experience& experience = bandit.experience;
  Sections sections;
  sections["file"].add("kind", std::string("bandit"));
  sections["options"] = options_section(bandit.options(), false);
  Report& own = sections["bandit"];
  own.add("d", static_cast<double>(arms.features()));
  own.add("arms", flattened(arms.columns().col_range(0, arms.features())));
  own.add("pulls", bandit.pulls);
  own.add("context_size", static_cast<double>(experience.context_size));
  own.add("rounds", experience.time);
  own.add("spread", experience.lesson.spread);
  own.add("guess", experience.lesson.guess);
  own.add("noise", experience.lesson.noise);
  sections["rewards"] = rewards_section(experience.rewards);
  sections["tickets"] = tickets_section(bandit.tickets);
  write_lesson(experience.lesson, 0, sections);
  if (bandit.belief) sections["belief"] = belief_section(*bandit.belief);
  return pack(sections);
}

Bandit load_bandit(std::string_view file, int thread_limit) {
  return read_file(file, "bandit", [&](const Sections& sections) {
    const Report& own = section_of(sections, "bandit");
    Bandit bandit(read_arms(own),
                  read_options(section_of(sections, "options"), bandit_options(), thread_limit));
    bandit.pulls = list_between(own, "pulls", 0, most_rounds);
    read_experience(sections, bandit);
    read_tickets(section_of(sections, "tickets"), bandit);
    if (sections.contains("belief"))
      bandit.belief = read_belief(section_of(sections, "belief"), bandit.arms().size());
    return bandit;
  });
}

}  // namespace kriga::impl
