// Each of these options leaves something that old formats lack.
// DEFINE: %{flags} =
// DEFINE: %{write} = clang -O1 -c -emit-llvm %{flags} %s -o %t.bc && verify.py %t.bc %t

// REDEFINE: %{flags} = -fsanitize=address -g
// RUN: %{write} 3.7 14
// REDEFINE: %{flags} = -Rpass=nothing
// RUN: %{write} 3.7

// The check finds a function's signature in the eight bytes before its entry.
// REDEFINE: %{flags} = -fsanitize=function -fsanitize-trap=function
// RUN: %{write} 3.7
// RUN: %tools/llvm-3.7/bin/llc -filetype=obj -relocation-model=pic %t.3.7.bc -o %t.o
// RUN: clang %t.o -o %t
// RUN: %t
// RUN: not --crash %t mistyped

#include <x86intrin.h>

int Table[4];

static int right(int Index) {
  unsigned Processor;
  int Copy[4] = {Table[Index]};
  return Copy[Index] + (__rdtscp(&Processor) == 0);
}

static void wrong(void) {}

int main(int Count, char **Arguments) {
  int (*volatile Callee)(int) = Count > 1 ? (int (*)(int))wrong : right;
  return Callee(Count);
}
