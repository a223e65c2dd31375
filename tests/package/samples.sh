#!/usr/bin/env bash
# Each C and C++ sample in the manual compiles, runs, and prints what its "prints" comments say.
set -euo pipefail
source=$1 build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
read -ra c <<<"$CC ${CFLAGS:-} -std=c99"
read -ra cpp <<<"$CXX ${CXXFLAGS:-} -std=c++20"

for page in "$source"/README.md "$source"/docs/*.md; do
  for language in c cpp; do
    if [[ $language == c ]]; then compiler=("${c[@]}"); else compiler=("${cpp[@]}"); fi
    for ((n = 1; n <= $(grep -cx "\`\`\`$language" "$page"); ++n)); do
      echo "$page: $language $n"
      "$source/tests/package/sample" "$page" "$language" "$n" >"sample.$language"
      "${compiler[@]}" -Wall -Wextra -Werror -I"$source/include" "sample.$language" -L"$build" -lkriga -lm -o sample
      LD_LIBRARY_PATH=$build ./sample | tee printed
      if sed -n 's|.*// prints ||p' "sample.$language" | grep -vxFf printed; then exit 1; fi
    done
  done
done
