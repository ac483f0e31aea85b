/* main [ROUNDS] prints a checksum of that many fades, some at odd levels. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void fade(uint8_t *out, const uint8_t *a, const uint8_t *b, int n, int level);

int main(int argc, char **argv) {
  static uint8_t out[4099], a[4099], b[4099];
  int rounds = argc > 1 ? atoi(argv[1]) : 260, n = sizeof(out) - argc;
  for (int i = 0; i < n; i++)
    a[i] = i * 7, b[i] = i * i / 3;
  uint64_t sum = 0;
  for (int round = 0; round < rounds; round++) {
    fade(out, a, b, n, round < 260 ? round : round % 256);
    for (int i = 0; i < (round < 260 ? n : 1); i++)
      sum = sum * 31 + out[i];
  }
  printf("%llu\n", (unsigned long long)sum);
}
