#!/usr/bin/env bash
# Installs what is missing, builds the narrowing plugin, and compiles 24 small C
# kernels with and without it. Checks that they agree, and prints the speed-up.
set -euo pipefail
cd "$(dirname "$0")/.."
utils/setup.sh build
cmake -S . -B build -G Ninja
cmake --build build --target StraitNarrow
march=native
grep -qw avx2 /proc/cpuinfo && march=x86-64-v3
utils/narrow/bench.py first --march "$march" --seconds 4
