#include "kernels.h"

#include <algorithm>
#include <functional>
#include <numeric>

size_t count_code_points(const char *text, size_t len) {
  return std::count_if(text, text + len, [](char c) { return (c & 0xC0) != 0x80; });
}

int64_t column_total(const uint16_t *column, size_t rows) {
  return std::accumulate(column, column + rows, int64_t{0});
}

size_t mismatches(const char *a, const char *b, size_t len) {
  return std::inner_product(a, a + len, b, size_t{0}, std::plus<>(), std::not_equal_to<>());
}

void rotate_letters(char *out, const char *in, size_t len, int key) {
  std::transform(in, in + len, out,
                 [key](char c) { return c >= 'a' && c <= 'z' ? 'a' + (c - 'a' + key) % 26 : c; });
}

// SELECT count(*), min(age), max(age), sum(age) WHERE region = ?
uint64_t age_summary(const uint8_t *age, const uint8_t *region, size_t rows, int wanted) {
  size_t count = 0, sum = 0;
  int youngest = 255, oldest = 0;
  for (size_t row = 0; row < rows; ++row) {
    int years = age[row];
    if (region[row] != wanted)
      continue;
    ++count;
    sum += years;
    youngest = std::min(youngest, years);
    oldest = std::max(oldest, years);
  }
  return uint64_t{count} << 40 ^ sum << 16 ^ youngest << 8 ^ oldest;
}

void bucket_of(uint8_t *bucket, const uint16_t *value, size_t rows, size_t width) {
  for (size_t row = 0; row < rows; ++row)
    bucket[row] = std::min<size_t>(value[row] / width, 255);
}
