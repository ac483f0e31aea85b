/* Prints "name size ns_per_call checksum" for every kernel, at a small and a large size.
 *
 * The checksum covers edge data, odd lengths and unusual parameters. With --quick it covers
 * only the timed input, which makes repeated timing runs cheap. With --check nothing is timed.
 * With --last the last set of parameters is timed, which is often one that fails a guard.
 * With --once each kernel is called once and nothing is printed, for counting instructions.
 */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { SMALL = 64, LARGE = 4096, LONGEST = 100003, SAMPLES = 6, SAMPLE_NS = 60000 };

/* Timed lengths vary around the nominal size, so no one vector width gets a free tail. */
static const int jitter[] = {0, -15, 6, -4, 11, 0, -11, 13};

/* Edge data: pairs of 32-bit words, of which a buffer holds one, the other or a random mix. */
static const uint32_t edges[][2] = {
    {0x00000000, 0xFFFFFFFF}, /* unsigned limits */
    {0x80808080, 0x7F7F7F7F}, /* int8 limits */
    {0x80008000, 0x7FFF7FFF}, /* int16 limits */
    {0x80000000, 0x7FFFFFFF}, /* int32 limits */
    {0x0A0A0A0A, 0x47474747}, /* newlines, the base G */
};

/* Buffer sizes are staggered within a page, to keep loads and stores from falsely aliasing. */
enum { BUFFER_BYTES = 100 * 4096 + 1088 };
static _Alignas(4096) uint8_t pool[4][BUFFER_BYTES];
static uint64_t random_state;

static Case *cases, **last_case = &cases;

void add_case(Case *c) {
  *last_case = c;
  last_case = &c->next;
}

static uint32_t next_random(void) {
  random_state = random_state * 6364136223846793005u + 1442695040888963407u;
  return random_state >> 32;
}

static size_t bytes_for(int n) { return (4 * (size_t)n + 256 + 7) / 8 * 8; }

static uint8_t typical_byte(Data data) {
  uint32_t r = next_random();
  switch (data) {
  case SMOOTH:
    return 120 + r % 20;
  case TEXT:
    return r % 50 == 0 ? '\n' : r % 50 == 1 ? 0x80 + (r >> 8) % 96 : ' ' + (r >> 8) % 95;
  case DNA:
    return "ACGT"[r % 4];
  default:
    return r;
  }
}

static void fill_typical(Data data, int n) {
  random_state = 1;
  for (size_t b = 0; b < COUNT(pool); b++)
    for (size_t i = 0; i < bytes_for(n); i++)
      pool[b][i] = typical_byte(data);
}

/* Modes 0 and 1 use one word everywhere, 2 alternates by buffer and 3 mixes bytes at random. */
static void fill_edge(const uint32_t pair[2], int mode, int n) {
  random_state = 2;
  for (size_t b = 0; b < COUNT(pool); b++)
    for (size_t i = 0; i < bytes_for(n); i += 4) {
      uint32_t word = pair[(mode == 2 ? b : (size_t)mode) % 2];
      if (mode == 3)
        word ^= (pair[0] ^ pair[1]) & (next_random() & 0x01010101) * 0xFF;
      memcpy(&pool[b][i], &word, sizeof word);
    }
}

static uint64_t call(const Case *c, int n, int param_set) {
  return c->run(pool[0], pool[1], pool[2], pool[3], n, c->params[param_set]);
}

static uint64_t absorb(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15u;
  return hash ^ hash >> 29;
}

/* Hashes the result and the whole output buffer, including the slack after its end. */
static uint64_t hash_call(uint64_t hash, const Case *c, int n, int param_set) {
  hash = absorb(hash, call(c, n, param_set));
  for (size_t i = 0; i < bytes_for(n); i += 8) {
    uint64_t word;
    memcpy(&word, &pool[0][i], sizeof word);
    hash = absorb(hash, word);
  }
  return hash;
}

static uint64_t hash_lengths(uint64_t hash, const Case *c, int longest) {
  const int lengths[] = {0, 1, 7, 31, 33, 64, 127, 255, 256, 257, 1000, longest};
  for (int set = 0; set < c->param_sets; set++)
    for (size_t i = 0; i < COUNT(lengths); i++)
      hash = hash_call(hash, c, lengths[i], set);
  return hash;
}

static uint64_t full_checksum(const Case *c) {
  int longest = c->max_n ? c->max_n : LONGEST;
  uint64_t hash = 0;
  for (Data data = NOISE; data <= DNA; data++) {
    fill_typical(data, LARGE);
    hash = hash_lengths(hash, c, LARGE);
  }
  for (size_t e = 0; e < COUNT(edges); e++)
    for (int mode = 0; mode < 4; mode++) {
      int n = mode == 3 ? LARGE : longest;
      fill_edge(edges[e], mode, n);
      hash = hash_lengths(hash, c, n);
    }
  return hash;
}

static double thread_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

static int time_last_set;

static double time_passes(const Case *c, int size, long passes) {
  double start = thread_ns();
  for (long pass = 0; pass < passes; pass++)
    for (size_t j = 0; j < COUNT(jitter); j++)
      call(c, size + jitter[j], time_last_set ? c->param_sets - 1 : 0);
  return thread_ns() - start;
}

static double ns_per_call(const Case *c, int size) {
  long passes = 1;
  time_passes(c, size, passes);
  while (time_passes(c, size, passes) < SAMPLE_NS)
    passes *= 2;
  double best = time_passes(c, size, passes);
  for (int sample = 1; sample < SAMPLES; sample++) {
    double elapsed = time_passes(c, size, passes);
    best = elapsed < best ? elapsed : best;
  }
  return best / (passes * COUNT(jitter));
}

static int has_flag(char **argv, const char *flag) {
  while (*argv && strcmp(*argv, flag) != 0)
    argv++;
  return *argv != NULL;
}

int main(int argc, char **argv) {
  int quick = has_flag(argv, "--quick"), check = has_flag(argv, "--check");
  int once = has_flag(argv, "--once");
  time_last_set = has_flag(argv, "--last");
  const int sizes[] = {SMALL, LARGE};
  for (const Case *c = cases; c; c = c->next) {
    if (once) {
      fill_typical(c->data, LARGE);
      call(c, LARGE - 5, 0);
      continue;
    }
    uint64_t checksum = quick ? 0 : full_checksum(c);
    for (size_t s = 0; s < COUNT(sizes); s++) {
      fill_typical(c->data, sizes[s] + SMALL);
      uint64_t hash = hash_call(checksum, c, sizes[s], 0);
      double ns = check ? 0 : ns_per_call(c, sizes[s]);
      printf("%s %d %.3f %016" PRIx64 "\n", c->name, sizes[s], ns, hash);
    }
  }
  return 0;
}
