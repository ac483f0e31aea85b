#include "kernels.h"

#include <stdlib.h>

static inline uint8_t clip(int v) { return v < 0 ? 0 : v > 255 ? 255 : v; }

/* Packed RGB to JPEG luma. */
void rgb_to_grey(uint8_t *grey, const uint8_t *rgb, int n) {
  while (n--) {
    *grey++ = (19595 * rgb[0] + 38470 * rgb[1] + 7471 * rgb[2] + 32768) >> 16;
    rgb += 3;
  }
}

/* A contrast of 128 leaves the picture as it is. */
void adjust_levels(uint8_t *dst, const uint8_t *src, size_t n, const struct levels *with) {
  for (size_t i = 0; i < n; i++)
    dst[i] = clip(((src[i] - 128) * with->contrast >> 7) + 128 + with->brightness);
}

void premultiply(uint8_t *rgba, size_t pixels) {
  for (uint8_t *p = rgba, *end = rgba + 4 * pixels; p != end; p += 4) {
    unsigned alpha = p[3];
    p[0] = (p[0] * alpha + 127) / 255;
    p[1] = (p[1] * alpha + 127) / 255;
    p[2] = (p[2] * alpha + 127) / 255;
  }
}

void unpremultiply(uint8_t *dst, const uint8_t *colour, const uint8_t *alpha, int n) {
  for (int i = 0; i < n; i++) {
    int v = colour[i];
    dst[i] = alpha[i] ? clip(v * 255 / alpha[i]) : 0;
  }
}

/* Halve a plane in both directions. */
void downsample(uint8_t *dst, const uint8_t *src, int width, int height, int stride) {
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      const uint8_t *p = src + 2 * y * stride + 2 * x;
      dst[y * width + x] = (p[0] + p[1] + p[stride] + p[stride + 1] + 2) / 4;
    }
}

/* Stretch the range from low to high over all 256 levels. */
void stretch(uint8_t *dst, const uint8_t *src, int n, int low, int high) {
  for (int i = n - 1; i >= 0; i--) {
    int v = src[i] < low ? low : src[i] > high ? high : src[i];
    dst[i] = (v - low) * 255 / (high - low);
  }
}

void rgb565_to_green(uint8_t *dst, const uint16_t *src, unsigned n) {
  for (unsigned i = 0; i < n; i++)
    dst[i] = ((src[i] >> 5 & 63) * 255 + 31) / 63;
}

/* The error behind PSNR. */
uint64_t squared_error(const uint8_t *a, const uint8_t *b, int width, int height, int stride) {
  uint64_t total = 0;
  for (int y = 0; y < height; y++, a += stride, b += stride)
    for (int x = 0; x < width; x++) {
      int d = a[x] - b[x];
      total += d * d;
    }
  return total;
}

uint32_t block_variance(const uint8_t *p, int n) {
  uint32_t sum = 0, squares = 0;
  for (int i = 0; i < n; i++) {
    sum += p[i];
    squares += p[i] * p[i];
  }
  return squares - (uint64_t)sum * sum / (n + 1);
}

/* H.264 chroma interpolation of one row, at eighths of a pixel. */
void chroma_mc(uint8_t *dst, const uint8_t *top, const uint8_t *bottom, int n, int fx, int fy) {
  int a = (8 - fx) * (8 - fy), b = fx * (8 - fy), c = (8 - fx) * fy, d = fx * fy;
  for (int i = 0; i < n; i++)
    dst[i] = (a * top[i] + b * top[i + 1] + c * bottom[i] + d * bottom[i + 1] + 32) >> 6;
}

void weighted_prediction(uint8_t *dst, const uint8_t *src, int n, int weight, int log2, int offset) {
  for (int i = 0; i < n; i++)
    dst[i] = clip(((src[i] * weight + (1 << (log2 - 1))) >> log2) + offset);
}

int moving_pixels(const uint8_t *now, const uint8_t *before, int n, int threshold) {
  int moving = 0;
  for (int i = 0; i < n; i++)
    if (abs(now[i] - before[i]) > threshold)
      ++moving;
  return moving;
}

/* PNG's Paeth filter, as the encoder applies it. */
void paeth_filter(uint8_t *out, const uint8_t *row, const uint8_t *above, size_t n) {
  for (size_t i = 4; i < n; i++) {
    int a = row[i - 4], b = above[i], c = above[i - 4], p = a + b - c;
    int pa = abs(p - a), pb = abs(p - b), pc = abs(p - c);
    out[i] = row[i] - (pa <= pb && pa <= pc ? a : pb <= pc ? b : c);
  }
}
