// Every 16-bit dividend, under every rounding mode, since some forms use floats.
// RUN: %agree %s %t | FileCheck %s
#include "support.h"
#include <fenv.h>

#define DIVIDE(Name, Type, Quotient)                                                               \
  KERNEL void Name(int32_t *Out, const void *In, int N, int D) {                                   \
    const Type *A = In;                                                                            \
    for (int I = 0; I < N; I++)                                                                    \
      Out[I] = Quotient;                                                                           \
  }

// CHECK-COUNT-6: remark: narrowed a loop
DIVIDE(by_invariant, uint16_t, A[I] / D)
DIVIDE(signed_by_invariant, int16_t, A[I] / D)
DIVIDE(remainder_by_invariant, int16_t, A[I] % D)
DIVIDE(wide_by_invariant, uint16_t, (A[I] * 32749 + 11) / D)
DIVIDE(by_constant, int16_t, (A[I] * 100L + 50) / 1023)
DIVIDE(by_data, uint8_t, A[I] * 255 / (A[I + 1] | 1))

enum { All = 65536 };

PLAIN int main(void) {
  void (*Kernels[])(int32_t *, const void *, int, int) = {
      by_constant, by_data, by_invariant, signed_by_invariant, remainder_by_invariant, wide_by_invariant};
  const int Divisors[] = {1, -1, 3, 7, -7, 255, 256, 641, 32767, -32768, 65535, 65537, 2147483647};
  const int Modes[] = {FE_TONEAREST, FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO};
  static uint16_t In[All];
  static int32_t Out[All], First[All];
  for (int I = 0; I < All; I++)
    In[I] = I;
  for (int K = 0; K < COUNT(Kernels); K++)
    for (int D = 0; D < (K < 2 ? 1 : COUNT(Divisors)); D++) {
      for (int M = 0; M < COUNT(Modes); M++) {
        fesetround(Modes[M]);
        Kernels[K](M ? Out : First, In, All, Divisors[D]);
        if (M && memcmp(Out, First, sizeof Out))
          return 1;
      }
      show(First, sizeof First);
    }
  // A loop that does not run does not divide.
  by_invariant(Out, In, 0, 0);
}
