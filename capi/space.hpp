// The handle of a space, which a study copies.
#pragma once

#include "acquire/space.hpp"
#include "boundary.hpp"

struct kriga_space {
  static constexpr std::string_view name = "space";
  kriga::impl::Exclusive<kriga::impl::Space> value;
};
