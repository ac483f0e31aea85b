/* How to call each kernel, and with which parameters. */
#include "../harness.h"
#include "kernels.h"

EFFECT(rgb_to_grey, (out, a, n), NOISE, 0, {0})
EFFECT(adjust_levels, (out, a, n, &(struct levels){p[0], p[1]}), NOISE, 0,
  {150, -12}, {0, 0}, {255, 255}, {-256, 7}, {100000, -70000})
EFFECT(premultiply, (out, n), NOISE, 0, {0})
EFFECT(unpremultiply, (out, a, b, n), NOISE, 0, {0})
EFFECT(downsample, (out, a, n / 2, 2, n + 8), NOISE, 0, {0})
EFFECT(stretch, (out, a, n, p[0], p[1]), NOISE, 0, {16, 235}, {0, 255}, {7, 8}, {200, 3}, {-70000, 70000})
EFFECT(rgb565_to_green, (out, a, n), NOISE, 0, {0})
VALUE(squared_error, (a, b, n / 2, 2, n), NOISE, 0, {0})
VALUE(block_variance, (a, n), NOISE, 0, {0})
EFFECT(chroma_mc, (out, a, b, n, p[0], p[1]), NOISE, 0, {3, 5}, {0, 0}, {8, 8}, {-100, 300})
EFFECT(weighted_prediction, (out, a, n, p[0], p[1], p[2]), NOISE, 0,
  {70, 6, -3}, {-128, 7, 127}, {127, 1, -128}, {300, 8, 0}, {100000, 20, 5})
VALUE(moving_pixels, (a, b, n, p[0]), NOISE, 0, {25}, {0}, {255}, {256}, {-1})
EFFECT(paeth_filter, (out, a, b, n), NOISE, 0, {0})
EFFECT(stereo_to_mono, (out, a, n), NOISE, 0, {0})
EFFECT(scale_q15, (out, a, n, p[0]), NOISE, 0, {23170}, {0}, {32767}, {-32768})
VALUE(peak_level, (a, n), NOISE, 0, {0})
VALUE(zero_crossings, (a, n), NOISE, 0, {0})
EFFECT(noise_gate, (out, n, p[0]), NOISE, 0, {3000}, {0}, {32767}, {32768}, {100000})
VALUE(dot_int8, (a, b, n), NOISE, 60000, {0})
EFFECT(leaky_relu, (out, a, n, p[0], p[1]), NOISE, 0, {-5, 13}, {127, 128}, {-128, 255}, {0, -1}, {40000, 5000})
VALUE(dot_int4, (a, b, n), NOISE, 0, {0})
VALUE(fletcher16, (a, n), NOISE, 0, {0})
VALUE(gc_content, (a, n), DNA, 0, {0})
VALUE(alignment_score, (a, b, n, p[0], p[1]), DNA, 0, {2, 4}, {0, 0}, {127, 128}, {255, -255}, {100000, 70000})
VALUE(count_code_points, (a, n), TEXT, 0, {0})
VALUE(column_total, (a, n), NOISE, 0, {0})
VALUE(mismatches, (a, b, n), DNA, 0, {0})
EFFECT(rotate_letters, (out, a, n, p[0]), TEXT, 0, {13}, {0}, {255}, {-30}, {100000})
VALUE(age_summary, (a, b, n, p[0]), SMOOTH, 0, {125}, {0}, {255}, {-1}, {381})
EFFECT(bucket_of, (out, a, n, p[0]), NOISE, 0, {300}, {1}, {65535}, {65536}, {-1})
#ifdef WITH_RUST
VALUE(count_byte, (a, n, p[0]), TEXT, 0, {' '}, {0}, {255})
VALUE(manhattan, (a, b, n), NOISE, 0, {0})
VALUE(energy, (a, n), NOISE, 0, {0})
EFFECT(screen, (out, a, n), NOISE, 0, {0})
VALUE(total_luma, (a, n), NOISE, 0, {0})
#endif
