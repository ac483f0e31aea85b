#ifndef KERNELS_H
#define KERNELS_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct levels {
  int contrast, brightness;
};

void rgb_to_grey(uint8_t *grey, const uint8_t *rgb, int n);
void adjust_levels(uint8_t *dst, const uint8_t *src, size_t n, const struct levels *with);
void premultiply(uint8_t *rgba, size_t pixels);
void unpremultiply(uint8_t *dst, const uint8_t *colour, const uint8_t *alpha, int n);
void downsample(uint8_t *dst, const uint8_t *src, int width, int height, int stride);
void stretch(uint8_t *dst, const uint8_t *src, int n, int low, int high);
void rgb565_to_green(uint8_t *dst, const uint16_t *src, unsigned n);
uint64_t squared_error(const uint8_t *a, const uint8_t *b, int width, int height, int stride);
uint32_t block_variance(const uint8_t *p, int n);
void chroma_mc(uint8_t *dst, const uint8_t *top, const uint8_t *bottom, int n, int fx, int fy);
void weighted_prediction(uint8_t *dst, const uint8_t *src, int n, int weight, int log2, int offset);
int moving_pixels(const uint8_t *now, const uint8_t *before, int n, int threshold);
void paeth_filter(uint8_t *out, const uint8_t *row, const uint8_t *above, size_t n);
void stereo_to_mono(int16_t *mono, const int16_t *stereo, size_t frames);
void scale_q15(int16_t *out, const int16_t *in, int n, int16_t volume);
int peak_level(const int16_t *samples, size_t n);
size_t zero_crossings(const int16_t *samples, size_t n);
void noise_gate(int16_t *samples, size_t n, int floor);
int32_t dot_int8(const int8_t *weights, const uint8_t *inputs, size_t n);
void leaky_relu(int8_t *out, const int8_t *in, int n, int zero, int slope);
int dot_int4(const uint8_t *packed, const int8_t *x, int pairs);
uint16_t fletcher16(const uint8_t *data, size_t len);
size_t gc_content(const char *seq, size_t len);
long alignment_score(const char *read, const char *ref, int len, int match, int mismatch);
size_t count_code_points(const char *text, size_t len);
int64_t column_total(const uint16_t *column, size_t rows);
size_t mismatches(const char *a, const char *b, size_t len);
void rotate_letters(char *out, const char *in, size_t len, int key);
uint64_t age_summary(const uint8_t *age, const uint8_t *region, size_t rows, int wanted);
void bucket_of(uint8_t *bucket, const uint16_t *value, size_t rows, size_t width);
size_t count_byte(const uint8_t *text, size_t len, uint8_t wanted);
uint64_t manhattan(const uint8_t *a, const uint8_t *b, size_t len);
int64_t energy(const int16_t *samples, size_t len);
void screen(uint8_t *dst, const uint8_t *src, size_t len);
uint64_t total_luma(const uint8_t *rgba, size_t pixels);

#ifdef __cplusplus
}
#endif

#endif
