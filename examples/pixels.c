#include <stddef.h>
#include <stdint.h>

size_t count_bright(const uint8_t *pixels, size_t n, int level) {
  size_t count = 0;
  for (size_t i = 0; i < n; i++)
    count += pixels[i] > level;
  return count;
}

void apply_curve(uint8_t *pixels, size_t n, const uint8_t *curve) {
  for (size_t i = 0; i < n; i++)
    pixels[i] = curve[pixels[i]];
}
