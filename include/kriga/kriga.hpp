// kriga for C++20: RAII, spans and exceptions over the C ABI. kriga.h documents each call.
//
// SPDX-License-Identifier: MIT
#pragma once

#include "bandit.hpp"
#include "gp.hpp"
#include "study.hpp"
