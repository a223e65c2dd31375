#!/usr/bin/env bash
# An example prints COUNT lines that match PATTERN, and gnuplot draws what it wrote.
# Usage: picture.sh EXAMPLE SCRIPT COUNT PATTERN
set -euo pipefail
example=$1 script=$2 count=$3 pattern=$4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$example" | tee printed
test "$(grep -cE "$pattern" printed)" = "$count"
gnuplot "$script"
test -s "$(basename "$example").png"
