// What stood in the way is said in the programmer's terms, where it stands.
// RUN: %cc -c %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not='narrowed a loop'
#include <stdint.h>

void report(int);
void barrier(void) __attribute__((convergent));

void calls(const uint8_t *In, int N) {
  for (int I = 0; I < N; I++)
    // CHECK: [[#@LINE+1]]:5: remark: loop not narrowed: this call cannot run for many elements at once
    report(In[I] * 3);
}

void convergent(uint8_t *Out, int N, int D) {
  // CHECK: [[#@LINE+1]]:3: remark: loop not narrowed: it has a call or a jump that may not be copied
  for (int I = 0; I < N; I++) {
    Out[I] /= D;
    barrier();
  }
}

uint32_t hash(const uint8_t *In, int N) {
  uint32_t Hash = 0;
  for (int I = 0; I < N; I++)
    // CHECK: [[#@LINE+1]]:{{.*}} this variable passes from one iteration to the next
    Hash = Hash * 31 + In[I];
  return Hash;
}

void table(uint8_t *Out, const uint8_t *Table, int N) {
  for (int I = 0; I < N; I++)
    // CHECK: [[#@LINE+1]]:{{.*}} this address does not advance by a constant step
    Out[I] = Table[Out[I]] + 1;
}

void too_wide(int32_t *Out, const int16_t *A, const int16_t *B, int N) {
  for (int I = 0; I < N; I++)
    // CHECK: [[#@LINE+1]]:{{.*}} may need {{[0-9]+}} bits; bound its operands with narrower types, masks or __builtin_assume
    Out[I] = A[I] * B[I] + Out[I];
}

#define COUNT(Name, Pragma)                                                                        \
  long Name(const uint8_t *In, int N) {                                                            \
    long Found = 0;                                                                                \
    _Pragma(Pragma) for (int I = 0; I < N; I++) Found += In[I] == 10;                              \
    return Found;                                                                                  \
  }

// CHECK-COUNT-3: loop not narrowed: a loop pragma says how to compile it
COUNT(scalar, "clang loop vectorize(disable)")
COUNT(fixed_width, "clang loop vectorize_width(4)")
COUNT(interleaved, "clang loop interleave_count(2)")
