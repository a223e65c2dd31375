#!/usr/bin/env bash
# Installs, moves the prefix, and builds a C and a C++ program through pkg-config and through CMake.
set -euo pipefail
source=$1 build=$2 libdir=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$build" --prefix "$scratch/first" >/dev/null
mv first moved
if grep -rF -e "$source/include" -e "$build" "moved/$libdir/pkgconfig" "moved/$libdir/cmake"; then exit 1; fi

predicts() { "$@" | grep -E '^f\(2\.5\) = 0\.(59|60) '; }

read -ra kriga <<<"$(PKG_CONFIG_PATH=$scratch/moved/$libdir/pkgconfig pkg-config --cflags --libs kriga)"
read -ra c_flags <<<"${CFLAGS:-} -std=c99 -Wall -Wextra -Wpedantic -Wstrict-prototypes -Werror"
read -ra cxx_flags <<<"${CXXFLAGS:-} -std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror"
"$CC" "${c_flags[@]}" "$source/examples/first.c" "${kriga[@]}" -lm -o from_c
"$CXX" "${cxx_flags[@]}" "$source/examples/first_cpp.cpp" "${kriga[@]}" -o from_cpp
predicts env LD_LIBRARY_PATH="moved/$libdir" ./from_c
predicts env LD_LIBRARY_PATH="moved/$libdir" ./from_cpp

cmake -S "$source/tests/package/consumer" -B consumer -DCMAKE_PREFIX_PATH="$scratch/moved"
cmake --build consumer
predicts consumer/from_c
predicts consumer/from_cpp
