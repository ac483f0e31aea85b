#include "kernels.h"

#include <stdlib.h>

static int saturate(int v, int low, int high) {
  if (v < low)
    return low;
  if (v > high)
    return high;
  return v;
}

void contrast(Buffer *image, int percent) {
  for (size_t i = 0; i < image->size; i++)
    image->bytes[i] = saturate((image->bytes[i] - 128) * percent / 100 + 128, 0, 255);
}

void linearise(uint16_t *out, const uint16_t *raw, int n, const Sensor *sensor) {
  for (int i = 0; i < n; i++) {
    int level = (raw[i] & 4095) - sensor->black;
    out[i] = level < 0 ? 0 : saturate(level * sensor->gain >> 8, 0, 4095);
  }
}

void sharpen_rows(uint8_t *dst, const uint8_t *src, int width, int height) {
  int stride = width + 2;
  for (int y = 1; y <= height; y++)
    for (int x = 1; x <= width; x++) {
      const uint8_t *p = src + y * stride + x;
      dst[y * stride + x] = saturate(5 * p[0] - p[-1] - p[1] - p[-stride] - p[stride], 0, 255);
    }
}

void difference_key(uint8_t *mask, const uint8_t *a, const uint8_t *b, int n, int tolerance) {
  while (n--)
    *mask++ = abs(*a++ - *b++) > tolerance ? 255 : 0;
}

void swap_and_dim(uint8_t *bgra, const uint8_t *rgba, int pixels) {
  for (int i = 0; i < pixels; i++, bgra += 4, rgba += 4) {
    int alpha = rgba[3];
    bgra[0] = (rgba[2] * alpha + 127) / 255;
    bgra[1] = (rgba[1] * alpha + 127) / 255;
    bgra[2] = (rgba[0] * alpha + 127) / 255;
    bgra[3] = alpha;
  }
}

void upsample_chroma(uint8_t *dst, const uint8_t *near, const uint8_t *far, int n) {
  for (int x = 0; x < n; x++) {
    int here = 3 * near[x] + far[x], next = 3 * near[x + 1] + far[x + 1];
    dst[2 * x] = (3 * here + next + 8) >> 4;
    dst[2 * x + 1] = (here + 3 * next + 7) >> 4;
  }
}

void posterise(uint8_t *pixels, size_t n, unsigned step) {
  for (size_t i = 0; i < n; i++)
    pixels[i] = pixels[i] / step * step;
}

unsigned edge_energy(const uint8_t *row, int n) {
  unsigned energy = 0;
  for (int x = n; x > 0; x--) {
    int slope = row[x + 1] - row[x - 1];
    energy += slope * slope;
  }
  return energy;
}

void four_tap(uint8_t *dst, const uint8_t *src, int n, const int8_t *taps) {
  for (int x = 0; x < n; x++) {
    int sum = 32;
    for (int k = 0; k < 4; k++)
      sum += taps[k] * src[x + k];
    dst[x] = saturate(sum >> 6, 0, 255);
  }
}

long covariance(const uint8_t *a, const uint8_t *b, int n, int mean_a, int mean_b) {
  long sum = 0;
  for (int i = 0; i < n; i++)
    sum += (a[i] - mean_a) * (b[i] - mean_b);
  return sum;
}

void mix_three(int16_t *out, const int16_t *a, const int16_t *b, const int16_t *c, size_t n) {
  for (size_t i = 0; i < n; i++)
    out[i] = (a[i] + b[i] + c[i]) / 3;
}

void to_unsigned_8(uint8_t *out, const int16_t *in, size_t n) {
  for (size_t i = 0; i < n; i++)
    out[i] = saturate((in[i] + 128) >> 8, -128, 127) + 128;
}

size_t silent_samples(const int16_t *in, size_t n, int floor) {
  size_t silent = 0;
  for (const int16_t *end = in + n; in < end; in++)
    if (*in > -floor && *in < floor)
      silent++;
  return silent;
}

void apply_window(int16_t *frame, const int16_t *window, int n) {
  for (int i = 0; i < n; i++)
    frame[i] = (int16_t)(((int32_t)frame[i] * window[i] + (1 << 14)) >> 15);
}

void bias_relu(uint8_t *out, const int8_t *in, const int16_t *bias, int n, int shift) {
  for (int i = 0; i < n; i++)
    out[i] = saturate((in[i] + bias[i]) >> shift, 0, 255);
}
