#!/usr/bin/env bash
# The library has a SONAME, and exports the functions of kriga.h, with versions, and nothing else.
# Each wrapper calls every one of them.
set -euo pipefail
library=$1 source=$2
functions=$(grep -oE '^[a-z].*\bkriga_[a-z_]+\(' "$source/include/kriga/kriga.h" | grep -oE 'kriga_[a-z_]+\(' | tr -d '(' | sort)

readelf --dynamic "$library" | grep 'SONAME.*\[libkriga\.so\.1\]'
diff <(nm --dynamic --defined-only --format=just-symbols "$library" | grep -v '^KRIGA_1' | sed 's/$/ has no version/; s/@@KRIGA_1.*//' | sort) - <<<"$functions"

for wrapper in "include/kriga/*.hpp" "bindings/rust/src/*.rs" "bindings/go/*.go" "bindings/julia/src/*.jl"; do
  used=$(find "$source" -path "$source/$wrapper" ! -name sys.rs ! -name '*_test.go' -exec grep -hE '^\s*[^/#[:space:]]' {} + |
    grep -oE '\bkriga_[a-z_]+' | sort -u)
  if comm -23 <(echo "$functions") <(echo "$used") | sed "s|\$| is missing from $wrapper|" | grep .; then exit 1; fi
done
