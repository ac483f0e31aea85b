#include "kernels.h"

#include <stdlib.h>

static inline int clamp(int v, int low, int high) { return v < low ? low : v > high ? high : v; }

void fade_plane(struct plane *plane, int level) {
  for (int y = 0; y < plane->height; y++) {
    uint8_t *row = plane->data + y * plane->stride;
    for (int x = 0; x < plane->width; x++)
      row[x] = (row[x] * level + 128) >> 8;
  }
}

void scale_rows(uint8_t *dst, const uint8_t *top, const uint8_t *bottom, int width, int fraction) {
  while (width-- > 0) {
    int a = *top++, b = *bottom++;
    *dst++ = a + (((b - a) * fraction + 128) >> 8);
  }
}

void chroma_key(uint8_t *mask, const uint8_t *u, const uint8_t *v, int n, int key_u, int key_v, int tolerance) {
  for (int i = 0; i < n; i++)
    mask[i] = abs(u[i] - key_u) + abs(v[i] - key_v) < tolerance ? 0 : 255;
}

void full_to_video_range(uint8_t *pixels, size_t n) {
  for (uint8_t *end = pixels + n; pixels != end; pixels++)
    *pixels = 16 + (*pixels * 219 + 127) / 255;
}

void laplacian(int16_t *dst, const uint8_t *src, ptrdiff_t stride, int width) {
  for (int x = 0; x < width; x++)
    dst[x] = abs(4 * src[x] - src[x - 1] - src[x + 1] - src[x - stride] - src[x + stride]);
}

void bayer_green(uint8_t *green, const uint8_t *row, const uint8_t *below, int pairs) {
  for (int i = 0; i < pairs; i++) {
    green[2 * i] = (row[2 * i + 1] + row[2 * i + 3] + 2 * below[2 * i + 2] + 2) >> 2;
    green[2 * i + 1] = row[2 * i + 3];
  }
}

void temporal_denoise(uint8_t *history, const uint8_t *frame, int n, int limit) {
  for (int i = 0; i < n; i++) {
    int difference = frame[i] - history[i];
    if (difference > limit || difference < -limit)
      history[i] = frame[i];
    else
      history[i] = (3 * history[i] + frame[i] + 2) / 4;
  }
}

void bi_predict(uint8_t *dst, const int16_t *a, const int16_t *b, int n, int depth) {
  int shift = 15 - depth, offset = 1 << (shift - 1);
  for (int x = 0; x < n; x++)
    dst[x] = clamp((a[x] + b[x] + offset) >> shift, 0, 255);
}

void ten_to_eight(uint8_t *dst, const uint16_t *src, int n) {
  for (int x = n - 1; x >= 0; x--)
    dst[x] = ((src[x] & 1023) * 255 + 511) / 1023;
}

int64_t centre_of_mass(const uint8_t *row, int width) {
  int64_t mass = 0, moment = 0;
  for (int x = 0; x < width; x++) {
    mass += row[x];
    moment += (int64_t)row[x] * x;
  }
  return mass ? moment * 256 / mass : 0;
}

void pan(int16_t *stereo, const struct channel *channel) {
  for (size_t i = 0; i < channel->length; i++) {
    stereo[2 * i] = channel->samples[i] * channel->left >> 15;
    stereo[2 * i + 1] = channel->samples[i] * channel->right >> 15;
  }
}

void mid_side(int16_t *mid, int16_t *side, const int16_t *left, const int16_t *right, int frames) {
  for (int i = 0; i < frames; i++) {
    int l = left[i], r = right[i];
    mid[i] = (l + r) >> 1;
    side[i] = (l - r) >> 1;
  }
}

int64_t correlation(const int16_t *x, int n, int lag) {
  int64_t sum = 0;
  for (int i = lag; i < n; i++)
    sum += x[i] * x[i - lag];
  return sum;
}

uint32_t mean_amplitude(const int16_t *in, size_t n) {
  uint64_t total = 0;
  for (size_t i = 0; i < n; i++)
    total += abs(in[i]);
  return n ? total / n : 0;
}

void ramp_down(int16_t *samples, int n, int step) {
  int gain = 32767;
  for (int i = 0; i < n; i++, gain -= step)
    samples[i] = (samples[i] * gain) >> 15;
}

void rescale_int8(int8_t *out, const int8_t *in, size_t n, const struct quantiser *q) {
  for (size_t i = 0; i < n; i++) {
    int32_t scaled = (in[i] * q->multiplier + (1 << (q->shift - 1))) >> q->shift;
    out[i] = clamp(scaled + q->zero, q->low, q->high);
  }
}

void hard_swish(uint8_t *out, const uint8_t *in, size_t n, int zero) {
  for (size_t i = 0; i < n; i++) {
    int x = in[i] - zero;
    out[i] = clamp(x * clamp(x + 48, 0, 96) / 96 + zero, 0, 255);
  }
}

int32_t ternary_dot(const int8_t *x, const uint8_t *signs, int n) {
  int32_t sum = 0;
  for (int i = 0; i < n; i++) {
    if (signs[i] & 1)
      sum += x[i];
    else if (signs[i] & 2)
      sum -= x[i];
  }
  return sum;
}
