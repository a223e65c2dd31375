#!/usr/bin/env bash
# The MPI example is killed midway and resumed, and keeps every result that it had told.
# Usage: cluster.sh EXAMPLE
set -euo pipefail
example=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 TMPDIR=$scratch
job=(mpirun -n 4 --oversubscribe --mca btl "self,vader" "$example" checkpoint 60)

touch first
"${job[@]}" >first &
timeout 60 sh -c 'until grep -q "^told 1[0-9]" first; do sleep 0.02; done'
pkill -KILL --parent $!
if wait $!; then exit 1; fi
timeout 120 "${job[@]}" >second

test "$(grep -cE '^trial [0-9]+ [0-9]' second)" = 60
test "$(grep -c '^told' second)" -ge 10
if grep -h '^told' first second | cut -d' ' -f2 | sort | uniq -d | grep .; then exit 1; fi
if sed -n 's/^told/trial/p' first | grep -vxFf second; then exit 1; fi
grep '^best 0.000' second
