#!/usr/bin/env bash
# The library has a SONAME, and exports the functions of kriga.h and nothing else.
set -euo pipefail
library=$1 headers=$2

readelf --dynamic "$library" | grep 'SONAME.*\[libkriga\.so\.0\]'
diff <(nm --dynamic --defined-only --format=just-symbols "$library" | sort) \
  <(grep -oE '^[a-z].*\bkriga_[a-z_]+\(' "$headers/kriga.h" | grep -oE 'kriga_[a-z_]+\(' | tr -d '(' | sort)
