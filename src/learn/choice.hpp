// What `learn = auto` decides. docs/bpo.md gives the rules, and docs/performance.md their grounds.
#pragma once

#include "learn/options.hpp"

namespace kriga::impl {

// On n readings. It also answers for the other values of `learn`.
bool uses_bpo(const Options& options, const Callbacks& callbacks, const Model& model, Index n);

// The readings to learn from: `data` itself, or its distinct rows.
std::shared_ptr<const Data> teaching_data(std::shared_ptr<const Data> data, const Model& model,
                                          const Options& options);

}  // namespace kriga::impl
