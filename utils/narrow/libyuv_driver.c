/* Prints "name ns_per_call checksum" for each function that rows.inc calls. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { Parameters = 12, Bytes = 80 * 1024 + 1088, Samples = 5, Calls = 48 };

static _Alignas(4096) uint8_t Buffers[Parameters][Bytes];
static uint8_t Noise[Parameters][Bytes];
struct YuvConstants;
struct ArgbConstants;
extern const struct YuvConstants kYuvI601Constants;
extern const struct ArgbConstants kArgbI601Constants;

#define ROW(Name, ...)                                                         \
  static void run##Name(int Width) { __VA_ARGS__ }
#include "rows.inc"
#undef ROW

static double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Time);
  return Time.tv_sec * 1e9 + Time.tv_nsec;
}

static void report(const char *Name, void (*Run)(int)) {
  uint64_t Hash = 0;
  memcpy(Buffers, Noise, sizeof Buffers);
  for (int Width = 6; Width < 1300; Width = 3 * Width + 6)
    Run(Width);
  for (size_t I = 0; I < sizeof Buffers; I += 8) {
    uint64_t Word;
    memcpy(&Word, (uint8_t *)Buffers + I, 8);
    Hash = (Hash ^ Word ^ Hash >> 29) * 0x9E3779B97F4A7C15u;
  }
  double Best = 1e99;
  for (int Sample = 0; Sample < Samples; Sample++) {
    double Start = now();
    for (int Call = 0; Call < Calls; Call++)
      Run(1278);
    double Time = (now() - Start) / Calls;
    Best = Time < Best ? Time : Best;
  }
  printf("%s %.1f %llx\n", Name, Best, (unsigned long long)Hash);
}

int main(void) {
  uint64_t State = 1;
  for (size_t I = 0; I < sizeof Noise; I++)
    ((uint8_t *)Noise)[I] = (State = State * 6364136223846793005u + 1) >> 56;
#define ROW(Name, ...) report(#Name, run##Name);
#include "rows.inc"
}
