#ifndef KERNELS_H
#define KERNELS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct plane {
  uint8_t *data;
  int width, height, stride;
};

struct channel {
  const int16_t *samples;
  size_t length;
  int left, right;
};

struct quantiser {
  int32_t multiplier, shift, zero, low, high;
};

void fade_plane(struct plane *plane, int level);
void scale_rows(uint8_t *dst, const uint8_t *top, const uint8_t *bottom, int width, int fraction);
void chroma_key(uint8_t *mask, const uint8_t *u, const uint8_t *v, int n, int key_u, int key_v, int tolerance);
void full_to_video_range(uint8_t *pixels, size_t n);
void laplacian(int16_t *dst, const uint8_t *src, ptrdiff_t stride, int width);
void bayer_green(uint8_t *green, const uint8_t *row, const uint8_t *below, int pairs);
void temporal_denoise(uint8_t *history, const uint8_t *frame, int n, int limit);
void bi_predict(uint8_t *dst, const int16_t *a, const int16_t *b, int n, int depth);
void ten_to_eight(uint8_t *dst, const uint16_t *src, int n);
int64_t centre_of_mass(const uint8_t *row, int width);
void pan(int16_t *stereo, const struct channel *channel);
void mid_side(int16_t *mid, int16_t *side, const int16_t *left, const int16_t *right, int frames);
int64_t correlation(const int16_t *x, int n, int lag);
uint32_t mean_amplitude(const int16_t *in, size_t n);
void ramp_down(int16_t *samples, int n, int step);
void rescale_int8(int8_t *out, const int8_t *in, size_t n, const struct quantiser *q);
void hard_swish(uint8_t *out, const uint8_t *in, size_t n, int zero);
int32_t ternary_dot(const int8_t *x, const uint8_t *signs, int n);
size_t count_digits(const char *text);
void caseless_key(char *out, const char *in, size_t len);
size_t count_crlf(const char *text, size_t len);
unsigned luhn_sum(const char *digits, int pairs);
uint64_t count_nulls(const uint8_t *bitmap, size_t bytes);
int64_t sum_above(const int32_t *column, const uint8_t *category, size_t rows, int wanted);
void delta_encode(uint16_t *out, const uint16_t *in, size_t rows);
int widest_gap(const uint16_t *start, const uint16_t *end, size_t rows);
void complement(char *seq, size_t len);
size_t count_transitions(const char *a, const char *b, size_t len);
void invert_image(struct plane *plane);
uint64_t sum_of_squares(const uint8_t *values, size_t len);
size_t count_louder(const int16_t *samples, size_t len, int32_t level);
void mix_rows(uint8_t *dst, const uint8_t *src, size_t len, uint32_t opacity);

#ifdef __cplusplus
}
#endif

#endif
