// Calls each case of expansions.py on the same inputs, and prints a hash.
#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

extern const struct {
  void (*Run)(void *In, void *Memory, void *Out);
  int64_t Kind; // The bytes in a lane, negated for floating point.
} Cases[];

static uint64_t State;
static uint64_t next(void) {
  State = State * 6364136223846793005 + 1442695040888963407;
  return State ^ State >> 29;
}

static void integer(unsigned char *Lane, int Size) {
  unsigned __int128 Top = (unsigned __int128)1 << (8 * Size - 1);
  unsigned __int128 Near[] = {0, Top, Top >> 3, 8 * Size};
  unsigned __int128 Value = (unsigned __int128)next() << 64;
  Value |= next();
  if (next() % 4)
    Value = Near[Value % 4] + next() % 5 - 2;
  memcpy(Lane, &Value, Size);
}

static void real(unsigned char *Lane, int Size) {
  static const double Edges[] = {
      0,      0.5,    1,      1.5,          2.5,    127.5,   128,
      255.5,  256,    0x1p31, 0x1p31 - 128, 0x1p32, 0x1p63,  0x1p64,
      1e-310, 1e-40,  NAN,    INFINITY,     FLT_MIN, DBL_MIN, FLT_MAX};
  double Wide = Edges[next() % (sizeof Edges / sizeof *Edges)];
  if (next() % 4 == 0)
    Wide = next() % 100000 / 128.0;
  Wide = next() % 2 ? Wide : -Wide;
  float Narrow = Wide;
  memcpy(Lane, Size == 4 ? (void *)&Narrow : &Wide, Size);
}

int main(void) {
  for (int I = 0; Cases[I].Run; ++I) {
    uint64_t Hash = State = 0;
    int Size = Cases[I].Kind < 0 ? -Cases[I].Kind : Cases[I].Kind;
    for (int Trial = 0; Trial < 2000; ++Trial) {
      unsigned char In[192] = {0};
      uint64_t Data[16] = {0}; // The memory, and then the result.
      for (int At = 0; At < 192; At += At % 64 + Size < 16 ? Size : 64 - At % 64)
        (Cases[I].Kind < 0 ? real : integer)(In + At, Size);
      for (int Word = 0; Word < 8; ++Word)
        Data[Word] = next();
      Cases[I].Run(In, Data, Data + 8);
      for (int Word = 0; Word < 16; ++Word)
        Hash = (Hash ^ Hash >> 32 ^ Data[Word]) * 0x9E3779B97F4A7C15;
    }
    printf("%016lx\n", Hash);
  }
}
