#!/usr/bin/env bash
# consume.sh CMAKE_OPTION...: builds the project beside this script in the
# current folder, and runs what it makes.
set -euo pipefail
here=$(dirname "$0")
root=$here/../../..
cp "$here"/{CMakeLists.txt,front_end.cpp} "$root"/test/hosts/Inputs/{main,fade}.c \
  "$root"/examples/{front_end.c,deposit.ll} .
CC=clang CXX=clang++ cmake -S . -B build -G Ninja -DCMAKE_BUILD_TYPE=Release "$@"
cmake --build build

for program in app app-lto; do
  bash "$root/test/hosts/Inputs/judge.sh" "build/$program"
done
for program in front-end front-end-static front-end-cpp; do
  "build/$program" deposit.ll >printed
  grep -F 'needs +bmi2' printed
  grep '^[1-9][0-9]* bytes of LLVM 7 bitcode' printed
done
