#include "archive/bandit.hpp"

#include "boundary.hpp"

using namespace kriga::impl;

struct kriga_bandit {
  static constexpr std::string_view name = "bandit";
  Exclusive<Bandit> value;
};

kriga_status kriga_bandit_new(const double* arms, int64_t count, int64_t d,
                              const kriga_options* options, kriga_bandit** out, kriga_error** err) {
  return create(out, err, [&] {
    return kriga_bandit{Exclusive(Bandit({arms, count, d}, snapshot(options, "bandit")))};
  });
}

kriga_status kriga_bandit_choose(kriga_bandit* bandit, const double* context, int64_t context_size,
                                 const uint8_t* allowed, int64_t* arm, int64_t* ticket,
                                 kriga_error** err) {
  return with(bandit, err, [&](Bandit& b) {
    needed(arm, "arm");
    const Bandit::Choice choice = b.choose(context, context_size, allowed);
    *arm = choice.arm;
    if (ticket != nullptr) *ticket = choice.ticket;
  });
}

kriga_status kriga_bandit_reward(kriga_bandit* bandit, int64_t ticket, double reward,
                                 kriga_error** err) {
  return with(bandit, err, [&](Bandit& b) { b.reward(ticket, reward); });
}

kriga_status kriga_bandit_add(kriga_bandit* bandit, const int64_t* arms, const double* contexts,
                              int64_t context_size, const double* rewards, int64_t count,
                              kriga_error** err) {
  return with(bandit, err, [&](Bandit& b) {
    b.add(needed(arms, count, "arms"), contexts, context_size, needed(rewards, count, "rewards"));
  });
}

kriga_status kriga_bandit_report(const kriga_bandit* bandit, const double* context,
                                 int64_t context_size, kriga_report** out, kriga_error** err) {
  return read(bandit, out, err, [&](const Bandit& b) { return b.report(context, context_size); });
}

kriga_status kriga_bandit_size(const kriga_bandit* bandit, int64_t* count, kriga_error** err) {
  return with(bandit, err, [&](const Bandit& b) {
    if (count != nullptr) *count = b.arms().size();
  });
}

kriga_status kriga_bandit_save(const kriga_bandit* bandit, void* buffer, int64_t capacity,
                               int64_t* size, kriga_error** err) {
  return with(bandit, err, [&](const Bandit& b) { write_file(save(b), buffer, capacity, size); });
}

kriga_status kriga_bandit_load(const void* buffer, int64_t size, const kriga_options* options,
                               kriga_bandit** out, kriga_error** err) {
  return create(out, err, [&] {
    return kriga_bandit{Exclusive(
        load_bandit(file_in(buffer, size), thread_limit_of(snapshot(options, "bandit"))))};
  });
}

void kriga_bandit_free(kriga_bandit* bandit) { delete bandit; }
