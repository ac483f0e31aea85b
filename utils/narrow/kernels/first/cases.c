/* How to call each kernel, and with which parameters. */
#include "../harness.h"
#include "kernels.h"

EFFECT(blend, (out, a, b, n, p[0]), NOISE, 0, {77}, {0}, {256}, {257}, {100000}, {-300})
EFFECT(composite_over, (out, a, n), NOISE, 0, {0})
EFFECT(box_blur, (out, a, b, c, n), NOISE, 0, {0})
EFFECT(sobel, (out, a, b, c, n), NOISE, 0, {0})
EFFECT(yuv_to_rgb, (out, a, b, c, n), NOISE, 0, {0})
VALUE(sad, (a, b, n), NOISE, 0, {0})
EFFECT(six_tap, (out, a, n), NOISE, 0, {0})
EFFECT(deblock, (out, n + 16, n, p[0], p[1], p[2]), SMOOTH, 0,
  {20, 12, 4}, {0, 0, 0}, {255, 255, 255}, {256, 256, 25}, {100000, 70000, 40000}, {-5, 9, 1})
EFFECT(add_residual, (out, a, b, n), NOISE, 0, {0})
EFFECT(mix, (out, a, b, n), NOISE, 0, {0})
EFFECT(apply_gain, (out, a, n, p[0]), NOISE, 0, {300}, {0}, {-256}, {32767}, {-32768}, {65000})
EFFECT(fir, (out, a, n, b, p[0]), NOISE, 5000, {32}, {1}, {0}, {7}, {100})
VALUE(dot_zero_point, (a, b, n, p[0], p[1]), NOISE, 5000,
  {128, 119}, {0, 0}, {255, 255}, {-1000, 3}, {256, -1})
EFFECT(requantise, (out, a, n, p[0], p[1], p[2]), NOISE, 0,
  {1500000000, 40, -5}, {1500000000, 54, 3}, {INT32_MIN, 33, 127}, {1, 1, 0}, {-77, 31, 100000}, {9, 62, INT32_MAX})
EFFECT(relu6, (out, a, n, p[0], p[1]), NOISE, 0,
  {-20, 90}, {-128, 127}, {-129, 128}, {50, -50}, {300, 100000}, {-100000, -200})
VALUE(count_newlines, (a, n), TEXT, 0, {0})
EFFECT(hex_encode, (out, a, n), NOISE, 0, {0})
VALUE(adler_checksum, (a, n), NOISE, 0, {0})
VALUE(count_between, (a, n, p[0], p[1]), NOISE, 0,
  {-9000, 12000}, {-32768, 32767}, {-32769, 32768}, {5, -5}, {40000, 100000}, {-100000, 0})
EFFECT(day_of_week, (out, a, n, p[0]), NOISE, 0,
  {10957}, {0}, {-1}, {-100000}, {INT32_MAX}, {INT32_MIN})
VALUE(discounted_total, (a, b, n), NOISE, 0, {0})
VALUE(low_quality_bases, (a, n, p[0], p[1]), TEXT, 0,
  {33, 20}, {64, 0}, {0, 255}, {0, 256}, {33, -40}, {100000, -99900})
VALUE(total_quality, (a, n), TEXT, 0, {0})
EFFECT(pack_bases, (out, a, n), DNA, 0, {0})
