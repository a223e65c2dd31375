// The instruction sets that Highway compiles for. Include this before any Highway header.
#pragma once

// Vectors whose size is unknown at compile time cannot be members, and SSSE3 adds nothing.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
