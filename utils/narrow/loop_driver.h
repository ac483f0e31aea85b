/* What generated loops share with their driver. */
#include <stddef.h>
#include <stdint.h>

/* Iteration i touches elements stride * i + first to stride * i + last. */
typedef struct {
  int Size, Stride, First, Last;
} Shape;

typedef struct {
  const char *Name;
  uint64_t (*Run)(void *const *Arrays, int N, const int *Parameters);
  Shape Arrays[3]; /* Only the first is written. */
} Loop;

static inline int clamp(int V, int Low, int High) {
  return V < Low ? Low : V > High ? High : V;
}

static inline int64_t wide_clamp(int64_t V, int64_t Low, int64_t High) {
  return V < Low ? Low : V > High ? High : V;
}
