#!/usr/bin/env bash
# Installs what is missing, builds, and runs all tests and linters.
set -euo pipefail
cd "$(dirname "$0")/.."
utils/setup.sh test
cmake -S . -B build -G Ninja -DSTRAIT_TESTS=ON -DSTRAIT_WERROR=ON
cmake --build build
utils/lint.sh
ctest --test-dir build --output-on-failure --parallel "$(nproc)"
