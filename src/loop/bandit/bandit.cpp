#include "loop/bandit/bandit.hpp"

namespace kriga::impl {
namespace {

constexpr Index most_believed_arms = 1024;
constexpr double longest_belief = 4096;  // in rounds, so that rounding cannot build up

Index argmax(std::span<const Index> arms, const Vector& values) {
  return arms[std::ranges::max_element(values) - values.begin()];
}

}  // namespace

Bandit::Bandit(Arms arms, Options options)
    : experience{{Cells(options.real_or("half_life", infinity)), options.get<double>("fence")}},
      tickets{options.get<Index>("tickets")},
      pulls(arms.size()),
      options_(std::move(options)),
      teacher_(std::move(arms), options_) {
  const bool scheduled = options_.given("schedule");
  require(!thompson_ || (!scheduled && confidence_ < 0),
          "the options 'schedule' and 'confidence' are for criterion = confidence_bound");
  require(!scheduled || confidence_ < 0, "give the option 'schedule' or 'confidence', not both");
}

// A bound can rest for ever on a θ that was learned from few arms, where a draw goes on testing it.
bool Bandit::wants_thompson(const Options& options, const Arms& arms) {
  if (options.text("criterion") != "auto") return options.text("criterion") == "thompson";
  return !arms.featureless() && !options.given("schedule") && options.text("confidence") == "auto";
}

void Bandit::require_context_size(Index size) const {
  require(size >= 0 && size <= most_bandit_inputs, "context_size is ", size,
          "; a context has from 0 to ", most_bandit_inputs, " numbers");
  require(experience.context_size == Experience::unset || size == experience.context_size,
          "context_size is ", size, ", but this bandit's first context had ",
          experience.context_size, " numbers");
}

ConstSpan Bandit::checked_context(const double* context, Index size) const {
  require_context_size(size);
  return size > 0 ? Points(context, 1, size, "context")[0] : ConstSpan();
}

void Bandit::require_reward(double value, std::string_view name) const {
  require(std::abs(value) <= largest_value, name, " is ", value,
          "; it must be a number of at most ", largest_value,
          " in size, and a lost one is left out");
  require(!teacher_.labels() || value == 0 || value == 1, name, " is ", value,
          ", but with this likelihood it must be 0 or 1");
}

// Without a context, few arms or independent ones keep a cell each.
Index Bandit::most_cells(Index context_size) const {
  const Index m = arms().size();
  if (context_size == 0 && (arms().featureless() || m <= most_believed_arms)) return most_arms;
  return cells_ + (arms().featureless() ? m : 0);
}

bool Bandit::keeps_belief(Index context_size) const {
  return context_size == 0 && arms().size() <= most_believed_arms &&
         experience.lesson.weights.size() == 1;
}

Forecast Bandit::forecast(ConstSpan context) const {
  return teacher_.forecast(experience.cells(), context, experience.lesson);
}

// Each arm's √β. The theory's is that of Srinivas et al. (2010), for δ = 0.1. The practical one
// follows Lai (1987): it grows with the rounds for each pull of the arm.
Vector Bandit::confidence(std::span<const Index> allowed) const {
  const double t = experience.time + 1;
  const auto m = static_cast<double>(arms().size());
  const double theory = std::sqrt(2 * std::log(m * std::pow(t * std::numbers::pi, 2) / 0.6));
  Vector sds(allowed.size(), theoretical_ ? theory : confidence_);
  for (std::size_t i = 0; !theoretical_ && confidence_ < 0 && i < sds.size(); ++i)
    sds[i] = std::sqrt(1 + 0.7 * std::log(std::min(t / (1 + pulls[allowed[i]]), half_life_)));
  return sds;
}

Index Bandit::best_of(std::span<const Index> allowed, ConstSpan context) {
  Random random(seed_, Purpose::trial, tickets.issued);
  if (keeps_belief(std::ssize(context))) {
    if (!belief || experience.time - belief->time > std::min(half_life_ / 8, longest_belief))
      belief = forecast(context).belief(experience.time);
    return argmax(allowed, thompson_
                               ? belief->draw(allowed, random)
                               : belief->bounds(allowed, confidence(allowed), tickets.awaited()));
  }
  Forecast outlook = forecast(context);
  if (experience.time == 0 && !arms().featureless()) return arms().most_central(allowed);
  if (thompson_) return outlook.winners(allowed, 1, random)[0];
  outlook.believe(tickets.awaited());
  return argmax(allowed, outlook.bounds(allowed, confidence(allowed)));
}

Bandit::Choice Bandit::choose(const double* given, Index context_size, const std::uint8_t* mask) {
  const ConstSpan context = checked_context(given, context_size);
  const Index arm = best_of(arms().allowed(mask), context);
  const Index ticket = tickets.issue({{arm, arms().input(arm, context)}, experience.time});
  experience.context_size = context_size;
  ++experience.time;
  ++pulls[arm];
  return {arm, ticket};
}

void Bandit::learn(Experience& next) const {
  next.lesson = teacher_.learn(next.cells(), next.context_size, next.rewards.count, next.lesson);
}

// An eighth goes at a time, so that one matrix of distances serves many rewards.
void Bandit::thin(Experience& next) const {
  Cells& cells = next.rewards.cells;
  const Index most = most_cells(next.context_size);
  if (cells.size() <= most) return;
  if (next.lesson.weights.empty()) learn(next);
  const auto model = teacher_.model(cells, next.context_size, next.lesson.kernel);
  cells.thin(most - cells_ / 8, model->kernel(),
             model->coefficients(next.lesson.record.list("theta")), !arms().featureless());
}

// Most rewards only move the belief. The others work on a copy, so that a failure changes nothing.
void Bandit::reward(Index ticket, double value) {
  const Tickets::Choice& choice = tickets.find(ticket);
  require_reward(value, "reward");
  Reward reward{choice.locus, choice.time, value};
  Rewards& rewards = experience.rewards;
  const Fence fence = rewards.fence();
  const bool outdated =
      experience.lesson.outdated(rewards.count + 1, rewards.samples.all.offered + 1);
  const bool surprising = rewards.surprising(value, fence);
  if (outdated || surprising || rewards.cells.size() >= most_cells(experience.context_size)) {
    Experience next = experience;
    next.rewards.sample_and_add(std::move(reward), fence, next.lesson.noise);
    next.rewards.purge();
    if (outdated || Teacher::outgrown(next.lesson, next.cells())) learn(next);
    thin(next);
    experience = std::move(next);
    belief.reset();
  } else {
    std::optional<ArmBelief> moved = std::exchange(belief, std::nullopt);
    if (moved)
      moved->observe(choice.locus.arm, value, rewards.cells.decay(moved->time - choice.time));
    rewards.sample_and_add(std::move(reward), fence, experience.lesson.noise);
    belief = std::move(moved);
  }
  tickets.close(ticket);
}

// The whole log is sampled first, so that its order does not decide what is wild.
// Along the way θ serves only to thin the cells, and is learned whenever the rewards have doubled.
void Bandit::add(std::span<const Index> arms_pulled, const double* contexts, Index context_size,
                 ConstSpan rewards) {
  require_context_size(context_size);
  const Index count = std::ssize(rewards);
  if (context_size > 0) Points(contexts, count, context_size, "contexts");
  for (Index i = 0; i < count; ++i) {
    require(arms_pulled[i] >= 0 && arms_pulled[i] < arms().size(), "arms[", i, "] is ",
            arms_pulled[i], "; the arms are numbered from 0 to ", arms().size() - 1);
    require_reward(rewards[i], cat("rewards[", i, "]"));
  }
  if (count == 0) return;
  Experience next = experience;
  next.context_size = context_size;
  for (const double value : rewards) next.rewards.samples.offer(value, half_life_);
  for (Index i = 0; i < count; ++i) {
    const ConstSpan context(contexts + i * context_size, context_size);
    next.rewards.add(
        {{arms_pulled[i], arms().input(arms_pulled[i], context)}, next.time++, rewards[i]},
        next.rewards.fence(), next.lesson.noise);
    if (next.rewards.count > 2 * std::max<Index>(next.lesson.revision, 8)) learn(next);
    thin(next);
  }
  if (next.lesson.outdated(next.rewards.count, next.rewards.samples.all.offered) ||
      Teacher::outgrown(next.lesson, next.cells()))
    learn(next);
  experience = std::move(next);
  belief.reset();
  for (const Index arm : arms_pulled) ++pulls[arm];
}

}  // namespace kriga::impl
