#!/usr/bin/env bash
# judge.sh PROGRAM [same]: the program prints what stock clang's does. Unless
# only that is asked, its fade() has the narrow loop, which stock clang's lacks.
set -euo pipefail
inputs=$(dirname "$0")
narrow_divisions() { llvm-objdump --disassemble-symbols=fade,fade.narrow "$1" 2>&1 | grep -c pmulhuw; }

[[ -e stock ]] || clang -O2 "$inputs/main.c" "$inputs/fade.c" -o stock
"./$1" >result
./stock | cmp - result
[[ ${2:-} == same ]] || (($(narrow_divisions "$1") > 0 && $(narrow_divisions stock) == 0))
