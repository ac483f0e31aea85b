#include <stdint.h>

/* Stock clang does this in 32-bit lanes, as it knows nothing of the level. */
__attribute__((noinline)) void fade(uint8_t *restrict out, const uint8_t *a, const uint8_t *b,
                                    int n, int level) {
  for (int i = 0; i < n; i++)
    out[i] = (a[i] * level + b[i] * (255 - level)) / 255;
}
