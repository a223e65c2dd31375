#!/usr/bin/env bash
# The BPO example finds the paper's two maxima and its last figure, and gnuplot draws them.
set -euo pipefail
example=$1 script=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

test "$("$example" | grep -cE 'evidence -7\.(46|74)|Figure 5: xi -1\.28')" = 3
gnuplot "$script"
test -s bpo.png
