/* Runs two builds of the same generated loops on edge data and edge parameters,
 * and prints the loops that differ. Each array touches an unmapped page at one
 * end, so reaching past the source's first or last element is a crash. */
#include "loop_driver.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define COUNT(Array) (sizeof(Array) / sizeof *(Array))

extern const Loop stock[], narrowed[];

enum { Trials = 160, Longest = 70000, Fence = 65536, Room = 40 * Fence };

static const int Parameters[] = {
    0,    1,    2,     3,     7,     8,      9,      15,     16,     31,
    33,   63,   64,    100,   127,   128,    129,    254,    255,    256,
    257,  4095, 4096,  16383, 16384, 32767,  32768,  65535,  65536,  100000,
    -1,   -2,   -7,    -127,  -128,  -129,   -255,   -256,   -4096,  -4097,
    -300, -5,   -16384, -16385, -32767, -32768, -32769, -65536, -100000};
static const uint32_t Edges[] = {0,          0xFFFFFFFF, 0x80808080, 0x7F7F7F7F,
                                 0x80008000, 0x7FFF7FFF, 0x80000000, 0x01010101};

static uint8_t *Pools[3];
static uint64_t State;
static const char *Running;

static uint32_t draw(uint32_t Limit) {
  State = State * 6364136223846793005u + 1442695040888963407u;
  return (State >> 32) * Limit >> 32;
}

static void fill(uint8_t *Bytes, size_t Size) {
  uint32_t A = Edges[draw(COUNT(Edges))], B = Edges[draw(COUNT(Edges))];
  int Mode = draw(4);
  for (size_t I = 0; I < Size; I += 4) {
    uint32_t Word = Mode == 0 ? A : Mode == 1 ? draw(2) ? A : B : draw(UINT32_MAX);
    memcpy(Bytes + I, &Word, Size - I < 4 ? Size - I : 4);
  }
}

/* A trial is decided by its number, so both builds get the same one. */
static uint64_t trial(const Loop *L, int Number) {
  State = Number * 0x9E3779B97F4A7C15u + atoi(L->Name + strlen("loop"));
  int N = Number < 3 ? Longest : Number < 12 ? 250 + draw(5000) : draw(150);
  int P[4] = {[3] = N};
  for (int K = 0; K < 3; K++)
    P[K] = draw(2) ? (int)draw(128) : Parameters[draw(COUNT(Parameters))];

  void *Arrays[3];
  uint8_t *Begin[3];
  size_t Size[3];
  for (int K = 0; K < 3; K++) {
    Shape S = L->Arrays[K];
    Size[K] = N && S.Last >= 0 ? (S.Stride * (N - 1) + S.Last - S.First + 1) * S.Size : 0;
    Begin[K] = draw(2) ? Pools[K] : Pools[K] + Room - Size[K];
    fill(Begin[K], Size[K]);
    Arrays[K] = Begin[K] - S.First * S.Size;
  }
  /* Sometimes an input overlaps the output, as C allows for types of one size. */
  if (N < 6000 && L->Arrays[0].Size == L->Arrays[1].Size && draw(4) == 0) {
    Begin[0] = Pools[0];
    Size[0] = 1024 + 32 * N;
    fill(Begin[0], Size[0]);
    Arrays[0] = Begin[0] + 512;
    Arrays[1] = Begin[0] + 512 + (draw(3) ? (int)draw(141) - 70 : 0) * L->Arrays[0].Size;
  }

  uint64_t Hash = L->Run(Arrays, N, P);
  for (size_t I = 0; I < Size[0]; I++)
    Hash = Hash * 31 + Begin[0][I];
  return Hash;
}

static void crashed(int Signal) {
  fprintf(stderr, "%s raised signal %d\n", Running, Signal);
  _exit(1);
}

int main(void) {
  signal(SIGSEGV, crashed);
  signal(SIGFPE, crashed);
  for (int K = 0; K < 3; K++) {
    uint8_t *Map = mmap(0, Room + 2 * Fence, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    Pools[K] = Map + Fence;
    if (Map == MAP_FAILED || mprotect(Pools[K], Room, PROT_READ | PROT_WRITE))
      return perror("mmap"), 2;
  }
  int Wrong = 0;
  for (int I = 0; (Running = stock[I].Name); I++)
    for (int Number = 0; Number < Trials; Number++)
      if (trial(&stock[I], Number) != trial(&narrowed[I], Number)) {
        fprintf(stderr, "%s differs in trial %d\n", Running, Number);
        Wrong = 1;
        break;
      }
  return Wrong;
}
