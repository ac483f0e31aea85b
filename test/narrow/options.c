// DEFINE: %{cc} = %cc -c %s -o /dev/null
// DEFINE: %{only} = FileCheck %s --implicit-check-not='narrowed a loop from' --allow-empty --check-prefixes
// RUN: %{cc} 2>&1 | %{only}=GUARD,BLOCK,DIVISION
// RUN: %{cc} -O1 2>&1 | %{only}=GUARD,BLOCK,DIVISION
// RUN: %{cc} -O2 2>&1 | %{only}=GUARD,BLOCK,DIVISION
// RUN: %{cc} %with_options=no-guards 2>&1 | %{only}=BLOCK,DIVISION
// RUN: %{cc} %with_options=no-blocks 2>&1 | %{only}=GUARD,DIVISION
// RUN: %{cc} %with_options=no-division 2>&1 | %{only}=GUARD,BLOCK
//
// The debug counter picks rewrites by number.
// RUN: %{cc} -mllvm -debug-counter=strait-narrow=1 2>&1 | %{only}=BLOCK
//
// No loop is copied where size matters, and none is vectorised against orders.
// RUN: %{cc} -Os 2>&1 | %{only}=SIZE
// RUN: %{cc} -Oz 2>&1 | %{only}=SIZE
// RUN: %cc -fno-vectorize -S -emit-llvm %s -o - 2>/dev/null | not grep 'x i8>'
// RUN: %{cc} -O0 2>&1 | count 0
//
// RUN: not %opt -passes='strait-narrow<no-gaurds>' /dev/null 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: unknown parameter 'no-gaurds' of strait-narrow; it takes loops, {{.*}}guards, blocks, division
#include <stdint.h>

// SIZE-COUNT-3: loop not narrowed: a second copy of it would make the code larger

void threshold(uint8_t *restrict Out, const uint8_t *In, int N, int Level) {
  // GUARD: [[#@LINE+1]]:3: remark: narrowed a loop {{.*}} when
  for (int I = 0; I < N; I++)
    Out[I] = In[I] > Level;
}

long total(const uint8_t *In, int N) {
  long Sum = 0;
  // BLOCK: [[#@LINE+1]]:3: remark: narrowed a loop
  for (int I = 0; I < N; I++)
    Sum += In[I];
  return Sum;
}

void divide(uint16_t *restrict Out, const uint16_t *In, int N, uint16_t By) {
  // DIVISION: [[#@LINE+1]]:3: remark: narrowed a loop
  for (int I = 0; I < N; I++)
    Out[I] = In[I] / By;
}
