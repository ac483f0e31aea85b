// Hashes with xxHash, keeps the results in an stb map, and formats them.
#define XXH_INLINE_ALL
#define STB_DS_IMPLEMENTATION
#define STB_SPRINTF_IMPLEMENTATION
#include <stb/stb_ds.h>
#include <stb/stb_sprintf.h>
#include <stdio.h>
#include <xxhash.h>

int main(void) {
  struct {
    char *key;
    XXH128_hash_t value;
  } *Map = NULL;
  static char Text[4096];
  sh_new_strdup(Map);
  for (int Size = 0; Size < 3000;) {
    char Key[64];
    stbsp_snprintf(Key, sizeof Key, "%'d %.7g %#x", Size * 977, Size / 7.0,
                   XXH32(Text, Size, 1));
    shput(Map, Key, XXH3_128bits_withSeed(Text, Size, XXH64(Text, Size, 2)));
    Size += stbsp_sprintf(Text + Size, "%s%*e", Key, Size / 4, 1e300 / Size);
  }
  for (int I = 0; I < shlen(Map); ++I)
    printf("%s %016lx%016lx\n", Map[I].key, Map[I].value.high64,
           shget(Map, Map[I].key).low64);
  shfree(Map);
}
