// Each parameter is tried on both sides of every bound that a guard can have.
// RUN: %agree %s %t | FileCheck %s
#include "support.h"

KERNEL void gain(uint8_t *Out, const uint8_t *In, int N, int Gain) {
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop from 32 to 16 bits, in 32 lanes, when {{-?[0-9]+}} <= Gain <= {{[0-9]+}}
  for (int I = 0; I < N; I++) {
    int V = In[I] * Gain >> 6;
    Out[I] = V < 0 ? 0 : V > 255 ? 255 : V;
  }
}

KERNEL void threshold(uint8_t *Out, const uint8_t *In, int N, int Level) {
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop from 32 to 8 bits, in 32 lanes, when 0 <= Level <= 255
  for (int I = 0; I < N; I++)
    Out[I] = In[I] > Level ? 255 : 0;
}

KERNEL void offset(uint8_t *Out, const uint8_t *In, int N, int Zero) {
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop {{.*}} <= Zero <=
  for (int I = 0; I < N; I++)
    Out[I] = abs(In[I] - Zero) > 40;
}

KERNEL void shift(uint8_t *Out, const uint8_t *In, int N, int Amount) {
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop {{.*}} when 0 <=
  for (int I = 0; I < N; I++)
    Out[I] = (In[I] * 77 + In[I + 1] * 150) >> (Amount & 31);
}

int Floor;
KERNEL void global(uint8_t *restrict Out, const uint8_t *In, int N) {
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop {{.*}} <= Floor <=
  for (int I = 0; I < N; I++)
    Out[I] = In[I] > Floor;
}

PLAIN int main(void) {
  void (*Kernels[])(uint8_t *, const uint8_t *, int, int) = {gain, threshold, offset, shift};
  uint8_t In[400], Out[399];
  scramble(In, sizeof In, 1);
  In[0] = In[200] = 0, In[1] = In[2] = In[201] = 255;
  for (int K = 0; K < COUNT(Kernels); K++)
    for (int Bit = 0; Bit < 22; Bit++)
      for (int Beside = -2; Beside <= 1; Beside++)
        for (int Sign = -1; Sign <= 1; Sign += 2) {
          Kernels[K](Out, In, sizeof Out, Sign * ((1 << Bit) + Beside));
          show(Out, sizeof Out);
        }
}
