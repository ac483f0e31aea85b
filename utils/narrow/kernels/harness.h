/* What the harness needs to know about a kernel. */
#ifndef HARNESS_H
#define HARNESS_H

#include <stddef.h>
#include <stdint.h>

/* The kind of data a kernel is timed on. */
typedef enum { NOISE, SMOOTH, TEXT, DNA } Data;

typedef struct Case {
  const char *name;
  /* Every buffer holds at least 4 * n + 256 bytes. */
  uint64_t (*run)(void *out, const void *a, const void *b, const void *c, int n, const int *p);
  Data data;
  int max_n; /* Longest input that cannot overflow or take too long; 0 for no limit. */
  int param_sets;
  const int (*params)[3]; /* The first set is timed; all are checked. */
  struct Case *next;
} Case;

void add_case(Case *c);

#define CASE(name, result, data, max_n, ...)                                                       \
  static uint64_t run_##name(void *out, const void *a, const void *b, const void *c, int n,        \
                             const int *p) {                                                       \
    return result;                                                                                 \
  }                                                                                                \
  __attribute__((constructor)) static void add_##name(void) {                                      \
    static const int params[][3] = {__VA_ARGS__};                                                  \
    static Case entry = {#name, run_##name, data, max_n, sizeof params / sizeof *params, params};  \
    add_case(&entry);                                                                              \
  }

/* A kernel that returns its result, and one that only stores it. */
#define VALUE(name, arguments, ...) CASE(name, name arguments, __VA_ARGS__)
#define EFFECT(name, arguments, ...) CASE(name, (name arguments, 0), __VA_ARGS__)

#endif
