/* How to call each kernel, and with which parameters. */
#include "../harness.h"
#include "kernels.h"

EFFECT(fade_plane, (&(struct plane){out, n / 2, 2, n / 2 + 8}, p[0]), NOISE, 0, {200}, {0}, {256}, {-1}, {70000})
EFFECT(scale_rows, (out, a, b, n, p[0]), NOISE, 0, {77}, {0}, {256}, {257}, {-4000})
EFFECT(chroma_key, (out, a, b, n, p[0], p[1], p[2]), NOISE, 0, {54, 34, 60}, {0, 255, 510}, {-1, 256, 0}, {100000, 3, 99999})
EFFECT(full_to_video_range, (out, n), NOISE, 0, {0})
EFFECT(laplacian, (out, (const uint8_t *)a + 65, 64, n), NOISE, 0, {0})
EFFECT(bayer_green, (out, a, b, n), NOISE, 0, {0})
EFFECT(temporal_denoise, (out, a, n, p[0]), SMOOTH, 0, {10}, {0}, {255}, {256}, {-70000})
EFFECT(bi_predict, (out, a, b, n, p[0]), NOISE, 0, {8}, {10}, {14}, {-2})
EFFECT(ten_to_eight, (out, a, n), NOISE, 0, {0})
VALUE(centre_of_mass, (a, n), NOISE, 0, {0})
EFFECT(pan, (out, &(struct channel){a, n, p[0], p[1]}), NOISE, 0, {23170, 11585}, {0, 32767}, {32768, -32768}, {65535, 1})
EFFECT(mid_side, (out, (int16_t *)out + n + 8, a, b, n), NOISE, 0, {0})
VALUE(correlation, (a, n, p[0]), NOISE, 0, {5}, {0}, {40})
VALUE(mean_amplitude, (a, n), NOISE, 0, {0})
EFFECT(ramp_down, (out, n, p[0]), NOISE, 5000, {7}, {0}, {1}, {-3})
EFFECT(rescale_int8, (out, a, n, &(struct quantiser){p[0], p[1], p[2], -128, 127}), NOISE, 0,
  {181, 8, -3}, {0, 1, 0}, {32767, 15, 127}, {5000000, 22, -200})
EFFECT(hard_swish, (out, a, n, p[0]), NOISE, 0, {128}, {0}, {255}, {-1}, {100000})
VALUE(ternary_dot, (a, b, n), NOISE, 0, {0})
VALUE(count_digits, ((((char *)out)[n] = 0, out)), TEXT, 0, {0})
EFFECT(caseless_key, (out, a, n), TEXT, 0, {0})
VALUE(count_crlf, (a, n), TEXT, 0, {0})
VALUE(luhn_sum, (a, n), TEXT, 0, {0})
VALUE(count_nulls, (a, n), NOISE, 0, {0})
VALUE(sum_above, (a, b, n, p[0]), DNA, 0, {'C'}, {0}, {255}, {256}, {-1})
EFFECT(delta_encode, (out, a, n), NOISE, 0, {0})
VALUE(widest_gap, (a, b, n), NOISE, 0, {0})
EFFECT(complement, (out, n), DNA, 0, {0})
VALUE(count_transitions, (a, b, n), DNA, 0, {0})
EFFECT(invert_image, (&(struct plane){out, n, 1, n}), NOISE, 0, {0})
#ifdef WITH_RUST
VALUE(sum_of_squares, (a, n), NOISE, 0, {0})
VALUE(count_louder, (a, n, p[0]), NOISE, 0, {9000}, {0}, {32767}, {32768}, {-100000})
EFFECT(mix_rows, (out, a, n, p[0]), NOISE, 0, {90}, {0}, {255})
#endif
