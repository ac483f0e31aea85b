/* What the programs that test narrowed loops share. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define KERNEL __attribute__((noinline))
/* Code around the kernels stays as it is written. */
#define PLAIN __attribute__((noinline, optnone))
#define COUNT(Array) (int)(sizeof(Array) / sizeof *(Array))

enum { Page = 4096 };

PLAIN static void scramble(void *Memory, size_t Size, uint32_t Seed) {
  for (size_t I = 0; I < Size; I++)
    ((uint8_t *)Memory)[I] = (Seed = Seed * 1664525 + 1013904223) >> 24;
}

PLAIN static void show(const void *Memory, size_t Size) {
  uint64_t Hash = 0;
  for (size_t I = 0; I < Size; I++)
    Hash = (Hash ^ ((const uint8_t *)Memory)[I]) * 0x100000001B3u;
  printf("%llx\n", (unsigned long long)Hash);
}

/* Two pages of noise, of which the second allows only Access. */
PLAIN static uint8_t *pages(int Access) {
  uint8_t *Map = mmap(0, 2 * Page, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  scramble(Map, 2 * Page, 1);
  if (mprotect(Map + Page, Page, Access))
    abort();
  return Map;
}
