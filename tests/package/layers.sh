#!/usr/bin/env bash
# A folder of src/ includes only itself and those before it, and each dependency has one home.
set -euo pipefail
cd "$1/src"
layers=(core numerics optimize kernel model posterior learn acquire loop archive)

diff <(printf '%s/\n' "${layers[@]}" | sort) <(printf '%s\n' */ | sort)
allowed=
for layer in "${layers[@]}"; do
  allowed+=${allowed:+|}$layer
  if grep -rn '#include "' "$layer" | grep -vE "#include \"($allowed)/"; then exit 1; fi
done
if grep -rn '#include "learn/' acquire; then exit 1; fi
diff <(grep -rlE '#include <(cblas|lapacke)\.h>' .) <(echo ./numerics/blas.cpp)
diff <(grep -rl '#include <nlopt' .) <(echo ./optimize/local.cpp)
