#!/usr/bin/env bash
# Each way to get kriga, tried in an empty folder, builds a program that fits a model. The programs
# are those of the manual. It uses the last commit, and the build of tests/run.
set -euo pipefail
source=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
git init --quiet --initial-branch=main clone # the checkout itself may be shallow, or on no branch
git -C "$source" archive HEAD | tar -xC clone
git -C clone add --all
git -C clone -c user.name=kriga -c user.email= commit --quiet --message "A copy"

predicts() { "$@" | grep -E '^f\(2\.5\) = 0\.(59|6|60) '; }
sample() { clone/tests/package/sample "clone/$1" "${@:2}"; }

cpack --config "$source/build/CPackConfig.cmake" -B packages
dpkg-deb --field packages/*.deb Depends | grep libnlopt
dpkg-deb --extract packages/*.deb deb
mkdir tarball && tar -xf packages/*.tar.gz -C tarball --strip-components=1
for prefix in deb/usr tarball; do
  export PKG_CONFIG_PATH=$scratch/$prefix/lib/pkgconfig LD_LIBRARY_PATH=$scratch/$prefix/lib
  read -ra flags <<<"$(pkg-config --cflags --libs kriga)"
  cc clone/examples/first.c "${flags[@]}" -lm -o first
  predicts ./first
done

cargo new --quiet --vcs none from_rust
sample bindings/rust/README.md rust >from_rust/src/main.rs
(cd from_rust && cargo add --quiet kriga --git "file://$scratch/clone" && predicts cargo run --quiet)

mkdir from_go
sample bindings/go/README.md go >from_go/main.go
go -C from_go mod init app
go -C from_go mod edit -require kriga@v1.0.0 -replace "kriga=$scratch/clone/bindings/go"
predicts go -C from_go run .

# The package needs no registry, so the depot gets an empty one.
mkdir -p depot/registries/None
printf 'name = "None"\nuuid = "00000000-0000-0000-0000-000000000001"\n[packages]\n' >depot/registries/None/Registry.toml
export JULIA_DEPOT_PATH=$scratch/depot: JULIA_PKG_OFFLINE=true
julia -e 'using Pkg; Pkg.add(url = abspath("clone"), subdir = "bindings/julia")'
predicts julia -e "$(sample bindings/julia/README.md julia)"
julia -e "$(sample bindings/julia/README.md julia 2)" | grep -x 'solvent 2.0'

unset PKG_CONFIG_PATH LD_LIBRARY_PATH
cmake --install "$source/build" --prefix home/.local >/dev/null
(cd clone && HOME=$scratch/home predicts bash -ec "$(tests/package/sample docs/linking.md sh 3)")

for n in 1 2; do
  mkdir "project$n"
  sample docs/linking.md cmake "$n" | sed "s|/path/to/kriga|$scratch/clone|" >"project$n/CMakeLists.txt"
  sample docs/cpp.md cpp >"project$n/app.cpp"
  cmake -S "project$n" -B "build$n" -DCMAKE_PREFIX_PATH="$scratch/home/.local" -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=ON
  cmake --build "build$n" --parallel "$(nproc)"
  predicts "build$n/app"
done
test "$(find build2 -type f -executable ! -path '*/CMakeFiles/*' ! -path '*/kriga-src/*' -printf '%f\n' | sort | xargs)" = "app libkriga.so.1.0.0"
