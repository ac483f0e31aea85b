#include <stdint.h>

/* A scalar division that fits 32 bits, so it narrows without the vectorizer. */
uint64_t mean(const uint8_t *p, int n, uint64_t divisor) {
  uint64_t sum = 0;
  for (int i = 0; i < n; i++)
    sum += p[i] * 100 / divisor;
  return sum;
}
