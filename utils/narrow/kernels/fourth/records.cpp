#include "kernels.h"

#include <algorithm>
#include <bitset>
#include <functional>
#include <numeric>
#include <string_view>

size_t count_digits(const char *text) {
  std::string_view view(text);
  return std::count_if(view.begin(), view.end(), [](char c) { return c >= '0' && c <= '9'; });
}

void caseless_key(char *out, const char *in, size_t len) {
  std::transform(in, in + len, out, [](unsigned char c) -> char {
    if (c == '-' || c == ' ')
      return '_';
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
  });
}

size_t count_crlf(const char *text, size_t len) {
  size_t count = 0;
  for (size_t i = 1; i < len; ++i)
    if (text[i - 1] == '\r' && text[i] == '\n')
      ++count;
  return count;
}

unsigned luhn_sum(const char *digits, int pairs) {
  unsigned sum = 0;
  for (int i = 0; i < pairs; ++i) {
    int doubled = 2 * (digits[2 * i] - '0');
    sum += (doubled > 9 ? doubled - 9 : doubled) + digits[2 * i + 1] - '0';
  }
  return sum;
}

uint64_t count_nulls(const uint8_t *bitmap, size_t bytes) {
  return std::accumulate(bitmap, bitmap + bytes, uint64_t{0},
                         [](uint64_t n, uint8_t bits) { return n + 8 - std::bitset<8>(bits).count(); });
}

int64_t sum_above(const int32_t *column, const uint8_t *category, size_t rows, int wanted) {
  int64_t sum = 0;
  for (size_t row = 0; row < rows; ++row)
    sum += category[row] > wanted ? column[row] : 0;
  return sum;
}

void delta_encode(uint16_t *out, const uint16_t *in, size_t rows) {
  int previous = 0;
  for (size_t row = 0; row < rows; ++row) {
    int delta = static_cast<int16_t>(in[row] - previous);
    previous = in[row];
    out[row] = (delta * 2) ^ (delta >> 31);
  }
}

int widest_gap(const uint16_t *start, const uint16_t *end, size_t rows) {
  return std::inner_product(
      end, end + rows, start, 0, [](int a, int b) { return std::max(a, b); }, std::minus<int>());
}

void complement(char *seq, size_t len) {
  std::for_each(seq, seq + len, [](char &base) {
    switch (base) {
    case 'A': base = 'T'; break;
    case 'C': base = 'G'; break;
    case 'G': base = 'C'; break;
    case 'T': base = 'A'; break;
    default: base = 'N';
    }
  });
}

size_t count_transitions(const char *a, const char *b, size_t len) {
  auto is_purine = [](char base) { return base == 'A' || base == 'G'; };
  size_t count = 0;
  for (size_t i = 0; i < len; ++i)
    count += a[i] != b[i] && is_purine(a[i]) == is_purine(b[i]);
  return count;
}

namespace {
class Image {
public:
  explicit Image(plane &storage) : storage_(storage) {}
  size_t size() const { return static_cast<size_t>(storage_.width) * storage_.height; }
  uint8_t &operator[](size_t i) { return storage_.data[i]; }

private:
  plane &storage_;
};
} // namespace

void invert_image(plane *storage) {
  Image image(*storage);
  for (size_t i = 0; i < image.size(); ++i)
    image[i] = std::clamp(280 - image[i] * 5 / 4, 0, 255);
}
