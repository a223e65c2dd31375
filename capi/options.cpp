#include "loop/options.hpp"

#include <pthread.h>

#include <array>
#include <mutex>

#include "acquire/request.hpp"
#include "boundary.hpp"

using namespace kriga::impl;

namespace {

struct Scope {
  std::string_view name;
  std::span<const Option> (*table)();
};
constexpr std::array scopes{Scope{"gp", gp_options}, Scope{"select", select_options},
                            Scope{"study", study_options}, Scope{"bandit", bandit_options}};

const Scope& scope_named(std::string_view text) {
  const std::string name = canonical(text);
  const auto* scope = std::ranges::find(scopes, name, &Scope::name);
  if (scope == scopes.end()) fail(Cause::unknown_name, unknown("scope", name, names_of(scopes)));
  return *scope;
}

// Refuses an option that another scope has, and says which.
void require_own(std::string_view text, const kriga_options& options) {
  const std::string name = canonical(text);
  const auto has = [&](const Scope& scope) {
    return std::ranges::count(scope.table(), name, &Option::name) > 0;
  };
  const auto* owner = std::ranges::find_if(scopes, has);
  if (owner == scopes.end() || has(scope_named(options.scope))) return;
  fail(Cause::unknown_name, "unknown option '", name, "' in the scope '", options.scope,
       "'; the scope '", owner->name, "' has it");
}

// One lock for all options, so that a fork can wait for it.
std::mutex changing;

[[gnu::constructor]] void at_load() {
  const auto unlock = [] { changing.unlock(); };
  pthread_atfork([] { changing.lock(); }, unlock, unlock);
}

template <class MakeValue>
kriga_status set(kriga_options* options, const char* name, kriga_error** err,
                 const MakeValue& value) {
  return guarded(err, [&] {
    const std::scoped_lock lock(changing);
    needed(options, "options");
    require_own(needed(name, "name"), *options);
    options->values.set(name, value());
  });
}

}  // namespace

Options kriga::impl::snapshot(const kriga_options* options, std::string_view scope) {
  if (options == nullptr) return Options(scope_named(scope).table());
  require(options->scope == scope, "the options are of the scope '", options->scope,
          "', but this call takes those of '", scope, "'");
  const std::scoped_lock lock(changing);
  return options->values;
}

kriga_status kriga_options_new(const char* scope, kriga_options** out, kriga_error** err) {
  return create(out, err, [&] {
    const Scope& named = scope_named(needed(scope, "scope"));
    return kriga_options{Options(named.table()), named.name};
  });
}

kriga_status kriga_options_set_string(kriga_options* options, const char* name, const char* value,
                                      kriga_error** err) {
  return set(options, name, err, [&] { return std::string_view(needed(value, "value")); });
}

kriga_status kriga_options_set_double(kriga_options* options, const char* name, double value,
                                      kriga_error** err) {
  return set(options, name, err, [&] { return value; });
}

kriga_status kriga_options_set_int(kriga_options* options, const char* name, int64_t value,
                                   kriga_error** err) {
  return set(options, name, err, [&] { return value; });
}

kriga_status kriga_options_set_doubles(kriga_options* options, const char* name,
                                       const double* values, int64_t count, kriga_error** err) {
  return set(options, name, err, [&] { return needed(values, count, "values"); });
}

kriga_status kriga_options_help(const kriga_options* options, const char** out, kriga_error** err) {
  return guarded(err, [&] {
    const std::scoped_lock lock(changing);
    if (needed(options, "options")->help.empty()) options->help = options->values.help();
    *needed(out, "out") = options->help.c_str();
  });
}

void kriga_options_free(kriga_options* options) { delete options; }
