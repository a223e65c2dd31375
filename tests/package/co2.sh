#!/usr/bin/env bash
# The main example forecasts well, reads a file as Windows saves it, and names a faulty line.
set -euo pipefail
example=$1 record=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Repeating the last fitted year would miss by more than 5 ppm.
"$example" "$record" whole.dat | grep -E 'held-out years: RMSE [01]\.[0-9]+ ppm'

head -n 120 "$record" >short.csv
{ printf '\xef\xbb\xbf' && sed 's/,/ , /; s/$/\r/' short.csv && printf '\r\n'; } >windows.csv
"$example" short.csv short.dat >/dev/null
"$example" windows.csv windows.dat >/dev/null
cmp short.dat windows.dat

sed '7s/\./,/g' short.csv >commas.csv
if "$example" commas.csv commas.dat 2>complaint; then exit 1; fi
grep 'line 7: expected year,ppm' complaint
