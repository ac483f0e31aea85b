// Sums run far past the overflow of 8-, 16- and 32-bit lanes, on extreme data.
// RUN: %cc %s -o %t 2>&1 | FileCheck %s
// RUN: %t
// RUN: %cc -march=x86-64 %s -o %t 2>/dev/null
// RUN: %t
#include "../Inputs/support.h"

// Enough for 65,536 additions in each of 64 lanes, and then some.
enum { Length = 70000 * 64 + 37 };

#define SUM(Name, Type, Term)                                                                      \
  KERNEL int64_t Name(const Type *A, size_t N) {                                                   \
    int64_t Sum = 0;                                                                               \
    for (size_t I = 0; I < N; I++)                                                                 \
      Sum += Term;                                                                                 \
    return Sum;                                                                                    \
  }

// CHECK-COUNT-8: remark: narrowed a loop from 64 to {{8|16}} bits
SUM(count, uint8_t, A[I] == 255)
SUM(weights, uint8_t, A[I] > 100 ? 3 : -1)
SUM(bytes, uint8_t, A[I])
SUM(signed_bytes, int8_t, A[I])
SUM(words, uint16_t, A[I])
SUM(byte_squares, uint8_t, A[I] * A[I])
SUM(word_squares, int16_t, A[I] * A[I])
SUM(neighbours, int16_t, A[I] * A[I + 1])

// CHECK: remark: narrowed a loop
KERNEL uint32_t adler(const uint8_t *A, size_t N) {
  uint32_t Low = 1, High = 0;
  for (size_t I = 0; I < N; I++) {
    Low = (Low + A[I]) % 65521;
    High = (High + Low) % 65521;
  }
  return High << 16 | Low;
}

// CHECK: remark: narrowed a loop from 64 to 8 bits
KERNEL long greatest(const uint8_t *A, size_t N) {
  long Most = -1;
  for (size_t I = 0; I < N; I++)
    Most = A[I] > Most ? A[I] : Most;
  return Most;
}

#define EXPECT(Condition) (Condition) ? (void)0 : (puts(#Condition), exit(1))

PLAIN int main(void) {
  static uint16_t Data[Length + 1];
  void *A = Data;
  const int64_t Lengths[] = {0, 3, 255 * 32, 256 * 32, 256 * 64 + 1, Length};
  for (int K = 0; K < COUNT(Lengths); K++) {
    int64_t N = Lengths[K];
    memset(A, 255, sizeof Data);
    EXPECT(count(A, N) == N);
    EXPECT(weights(A, N) == 3 * N);
    EXPECT(bytes(A, N) == 255 * N);
    EXPECT(words(A, N) == 65535 * N);
    EXPECT(byte_squares(A, N) == 255 * 255 * N);
    EXPECT(greatest(A, N) == (N ? 255 : -1));
    EXPECT(adler(A, N) == ((N + N * (N + 1) / 2 * 255) % 65521 << 16 | (1 + 255 * N) % 65521));
    memset(A, 128, sizeof Data);
    EXPECT(signed_bytes(A, N) == -128 * N);
    for (int I = 0; I <= N; I++)
      Data[I] = 0x8000;
    EXPECT(word_squares(A, N) == N << 30);
    EXPECT(neighbours(A, N) == N << 30);
    for (int I = 0; I <= N; I += 2)
      Data[I] = 0x7FFF;
    EXPECT(neighbours(A, N) == N * -32768 * 32767);
  }
}
