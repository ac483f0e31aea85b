// Narrow code keeps, or gains, the instructions that the back end has for it.
// RUN: %cc -S %s -o - 2>/dev/null | FileCheck %s
#include <stdint.h>
#include <stdlib.h>

static int clamp(int V, int Low, int High) { return V < Low ? Low : V > High ? High : V; }

// CHECK-LABEL: distances:
// CHECK: vpsadbw {{.*}}ymm
long distances(const uint8_t *A, const uint8_t *B, int N) {
  long Sum = 0;
  for (int I = 0; I < N; I++)
    Sum += abs(A[I] - B[I]);
  return Sum;
}

// CHECK-LABEL: products:
// CHECK: vpmaddwd {{.*}}ymm
long products(const int16_t *A, const int8_t *B, int N) {
  long Sum = 0;
  for (int I = 0; I < N; I++)
    Sum += A[I] * B[I];
  return Sum;
}

// CHECK-LABEL: average:
// CHECK: vpavgb {{.*}}ymm
void average(uint8_t *Out, const uint8_t *A, int N) {
  for (int I = 0; I < N; I++)
    Out[I] = (A[2 * I] + A[2 * I + 1] + 1) >> 1;
}

// CHECK-LABEL: rounded_product:
// CHECK: vpmulhrsw {{.*}}ymm
void rounded_product(int16_t *Out, const int16_t *A, int N) {
  for (int I = 0; I < N; I++)
    Out[I] = (A[I] * 23170 + 16384) >> 15;
}

// CHECK-LABEL: clamp_after_shift:
// CHECK: vpaddsw {{.*}}ymm
// CHECK: vpackuswb {{.*}}ymm
void clamp_after_shift(uint8_t *Out, const int16_t *A, const int16_t *B, int N) {
  for (int I = 0; I < N; I++)
    Out[I] = clamp((A[I] + B[I] + 64) >> 7, 0, 255);
}

// CHECK-LABEL: clamp_by_sign:
// CHECK: vpaddsw {{.*}}ymm
// CHECK: vpackuswb {{.*}}ymm
// CHECK-LABEL: clamp_by_negation:
// CHECK: vpaddsw {{.*}}ymm
// CHECK: vpackuswb {{.*}}ymm
#define RESIDUE(Name, Flip)                                                    \
  void Name(uint8_t *Out, const int16_t *A, int N) {                           \
    for (int I = 0; I < N; I++) {                                              \
      int Sum = Out[I] + A[I];                                                 \
      Out[I] = Sum & ~255 ? Flip Sum >> 31 : Sum;                              \
    }                                                                          \
  }
RESIDUE(clamp_by_sign, ~)
RESIDUE(clamp_by_negation, -)
