// No load reaches further than the source's, and a conditional store stays so.
// RUN: %agree %s %t | FileCheck %s
#include "support.h"

KERNEL void store_if(uint8_t *Out, const uint8_t *Wanted, const uint8_t *In, int N) {
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop
  for (int I = 0; I < N; I++)
    if (Wanted[I])
      Out[I] = (In[I] * 77 + In[I + 1] * 150 + In[I + 2] * 29) / 255;
}

KERNEL long load_if(const uint8_t *Wanted, const uint8_t *In, int N) {
  long Sum = 0;
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop
  for (int I = 0; I < N; I++)
    if (Wanted[I])
      Sum += In[I];
  return Sum;
}

KERNEL long load_next_if(const uint8_t *In, int N) {
  long Count = 0;
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop
  for (int I = 0; I < N; I++)
    Count += In[I] > 100 && In[I + 1] > 100;
  return Count;
}

KERNEL long first_channel(const uint8_t *In, int N) {
  long Sum = 0;
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop
  for (int I = 0; I < N; I++)
    Sum += In[4 * I];
  return Sum;
}

KERNEL void blend(uint8_t *Out, const uint8_t *In, int N) {
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop
  for (int I = 0; I < N; I++)
    Out[I] = abs(In[I] * 3 - In[I + 1]) / 7;
}

PLAIN int main(void) {
  uint8_t *Readable = pages(PROT_READ) + Page, *Closed = pages(PROT_NONE) + Page;
  uint8_t In[512], Wanted[512];
  scramble(In, sizeof In, 2);
  for (int N = 1; N < 300; N++) {
    for (int Share = 1; Share <= 256; Share *= 4) {
      scramble(Wanted, sizeof Wanted, N);
      for (int I = 0; I < 512; I++)
        Wanted[I] = I < N && Wanted[I] < Share;
      store_if(Readable - N, Wanted, In, N + 200);
      show(Readable - N, N);
      printf("%ld\n", load_if(Wanted, Closed - N, N + 200));
    }
    Closed[-1] = 0;
    printf("%ld %ld\n", load_next_if(Closed - N, N), first_channel(Closed - 4 * N + 3, N));
  }
  for (int Distance = -70; Distance <= 70; Distance++) {
    scramble(In, sizeof In, 3);
    blend(In + 100 + Distance, In + 100, 301);
    show(In, sizeof In);
  }
}
