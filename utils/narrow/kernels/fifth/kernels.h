#ifndef KERNELS_H
#define KERNELS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  uint8_t *bytes;
  size_t size;
} Buffer;

typedef struct {
  int black, gain;
} Sensor;

void contrast(Buffer *image, int percent);
void linearise(uint16_t *out, const uint16_t *raw, int n, const Sensor *sensor);
void sharpen_rows(uint8_t *dst, const uint8_t *src, int width, int height);
void difference_key(uint8_t *mask, const uint8_t *a, const uint8_t *b, int n, int tolerance);
void swap_and_dim(uint8_t *bgra, const uint8_t *rgba, int pixels);
void upsample_chroma(uint8_t *dst, const uint8_t *near, const uint8_t *far, int n);
void posterise(uint8_t *pixels, size_t n, unsigned step);
unsigned edge_energy(const uint8_t *row, int n);
void four_tap(uint8_t *dst, const uint8_t *src, int n, const int8_t *taps);
long covariance(const uint8_t *a, const uint8_t *b, int n, int mean_a, int mean_b);
void mix_three(int16_t *out, const int16_t *a, const int16_t *b, const int16_t *c, size_t n);
void to_unsigned_8(uint8_t *out, const int16_t *in, size_t n);
size_t silent_samples(const int16_t *in, size_t n, int floor);
void apply_window(int16_t *frame, const int16_t *window, int n);
void bias_relu(uint8_t *out, const int8_t *in, const int16_t *bias, int n, int shift);
int32_t l1_norm(const int8_t *weights, size_t n);
int64_t dot_uint8(const uint8_t *a, const uint8_t *b, size_t n);
size_t count_vowels(const char *text, size_t len);
size_t count_fields(const char *line, size_t len, char separator);
void shift_cipher(char *text, size_t len, int key);
int is_printable(const char *text, size_t len);
void decode_pairs(uint8_t *out, const char *digits, size_t pairs);
uint64_t weighted_rating(const uint8_t *stars, const uint16_t *votes, size_t rows);
size_t count_matching(const uint8_t *month, const int16_t *delay, size_t rows, int wanted, int limit);
void minutes_of(uint8_t *minute, const uint16_t *seconds, size_t rows);
size_t count_cpg(const char *seq, size_t len);
void cap_quality(char *quality, size_t len, int cap);
size_t count_uppercase(const uint8_t *text, size_t len);
uint32_t total_variation(const uint8_t *values, size_t len);
void attenuate(int16_t *samples, size_t len, int32_t percent);

#ifdef __cplusplus
}
#endif

#endif
