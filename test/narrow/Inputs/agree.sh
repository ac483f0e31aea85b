#!/usr/bin/env bash
# agree.sh PLUGIN SOURCE SCRATCH [FLAG...]
# Prints the remarks for AVX2, and fails unless each build prints what -O0 does.
set -euo pipefail
plugin=$1 source=$2 scratch=$3
shift 3
cc=(clang -fverify-intermediate-code "$source" -I"$(dirname "$0")" -lm -fuse-ld=lld -o "$scratch.exe" "$@")
"${cc[@]}" -O0
"$scratch.exe" >"$scratch.wanted"
[[ -s $scratch.wanted ]]
"${cc[@]}" -O2 -fpass-plugin="$plugin"
"$scratch.exe" | diff "$scratch.wanted" - >&2
"${cc[@]}" -O3 -march=x86-64-v3 -g -fpass-plugin="$plugin" -Rpass=strait-narrow -fno-caret-diagnostics 2>&1
"$scratch.exe" | diff "$scratch.wanted" - >&2
