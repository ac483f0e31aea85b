#include "kernels.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <string_view>

int32_t l1_norm(const int8_t *weights, size_t n) {
  return std::accumulate(weights, weights + n, 0, [](int sum, int w) { return sum + std::abs(w); });
}

int64_t dot_uint8(const uint8_t *a, const uint8_t *b, size_t n) {
  return std::inner_product(a, a + n, b, int64_t{0});
}

size_t count_vowels(const char *text, size_t len) {
  return std::count_if(text, text + len, [](char c) {
    c |= 32;
    return c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u';
  });
}

size_t count_fields(const char *line, size_t len, char separator) {
  size_t fields = 1;
  for (char c : std::string_view(line, len))
    if (c == separator || c == '\n')
      ++fields;
  return fields;
}

void shift_cipher(char *text, size_t len, int key) {
  std::transform(text, text + len, text,
                 [key](char c) -> char { return c >= 'a' && c <= 'z' ? 'a' + (c - 'a' + key) % 26 : c; });
}

int is_printable(const char *text, size_t len) {
  int bad = 0;
  for (size_t i = 0; i < len; ++i)
    bad += text[i] < 32 || text[i] > 126;
  return bad == 0;
}

void decode_pairs(uint8_t *out, const char *digits, size_t pairs) {
  for (size_t i = 0; i < pairs; ++i)
    out[i] = std::min((digits[2 * i] - '0') * 10 + digits[2 * i + 1] - '0', 99);
}

uint64_t weighted_rating(const uint8_t *stars, const uint16_t *votes, size_t rows) {
  uint64_t points = 0, total = 1;
  for (size_t row = 0; row < rows; ++row) {
    points += (stars[row] & 7) * votes[row];
    total += votes[row];
  }
  return points * 1000 / total;
}

size_t count_matching(const uint8_t *month, const int16_t *delay, size_t rows, int wanted, int limit) {
  size_t count = 0;
  for (size_t row = 0; row < rows; ++row)
    count += month[row] == wanted && delay[row] > limit;
  return count;
}

void minutes_of(uint8_t *minute, const uint16_t *seconds, size_t rows) {
  std::transform(seconds, seconds + rows, minute, [](int s) { return s / 60 % 60; });
}

size_t count_cpg(const char *seq, size_t len) {
  size_t islands = 0;
  char previous = 0;
  for (size_t i = 0; i < len; ++i) {
    islands += previous == 'C' && seq[i] == 'G';
    previous = seq[i];
  }
  return islands;
}

void cap_quality(char *quality, size_t len, int cap) {
  for (size_t i = 0; i < len; ++i)
    quality[i] = std::min(quality[i] - 33, cap) + 33;
}
