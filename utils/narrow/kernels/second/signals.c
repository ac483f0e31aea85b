#include "kernels.h"

#include <stdlib.h>

void stereo_to_mono(int16_t *mono, const int16_t *stereo, size_t frames) {
  for (size_t i = 0; i < frames; i++)
    mono[i] = (stereo[2 * i] + stereo[2 * i + 1]) / 2;
}

void scale_q15(int16_t *out, const int16_t *in, int n, int16_t volume) {
  for (int i = 0; i < n; i++)
    out[i] = (in[i] * volume + 0x4000) >> 15;
}

int peak_level(const int16_t *samples, size_t n) {
  int peak = 0;
  for (size_t i = 0; i < n; i++)
    if (abs(samples[i]) > peak)
      peak = abs(samples[i]);
  return peak;
}

size_t zero_crossings(const int16_t *samples, size_t n) {
  size_t crossings = 0;
  for (size_t i = 1; i < n; i++)
    crossings += (samples[i] < 0) != (samples[i - 1] < 0);
  return crossings;
}

void noise_gate(int16_t *samples, size_t n, int floor) {
  for (size_t i = 0; i < n; i++)
    if (samples[i] > -floor && samples[i] < floor)
      samples[i] = 0;
}

int32_t dot_int8(const int8_t *weights, const uint8_t *inputs, size_t n) {
  int32_t acc = 0;
  for (size_t i = 0; i < n; i++)
    acc += weights[i] * inputs[i];
  return acc;
}

void leaky_relu(int8_t *out, const int8_t *in, int n, int zero, int slope) {
  for (int i = 0; i < n; i++) {
    int v = in[i] - zero;
    v = (v < 0 ? v * slope >> 7 : v) + zero;
    out[i] = v < -128 ? -128 : v > 127 ? 127 : v;
  }
}

/* Two 4-bit weights per byte. */
int dot_int4(const uint8_t *packed, const int8_t *x, int pairs) {
  int acc = 0;
  for (int i = 0; i < pairs; i++)
    acc += ((packed[i] & 15) - 8) * x[2 * i] + ((packed[i] >> 4) - 8) * x[2 * i + 1];
  return acc;
}

uint16_t fletcher16(const uint8_t *data, size_t len) {
  unsigned a = 0, b = 0;
  while (len--) {
    a = (a + *data++) % 255;
    b = (b + a) % 255;
  }
  return b << 8 | a;
}

size_t gc_content(const char *seq, size_t len) {
  size_t gc = 0;
  for (size_t i = 0; i < len; i++)
    switch (seq[i]) {
    case 'G': case 'C': case 'g': case 'c':
      gc++;
    }
  return gc;
}

long alignment_score(const char *read, const char *ref, int len, int match, int mismatch) {
  long score = 0;
  for (int i = 0; i < len; i++)
    score += read[i] == 'N' ? 0 : read[i] == ref[i] ? match : -mismatch;
  return score;
}
