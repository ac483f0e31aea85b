/* libraries_driver --check|--quick FILE...
 * Prints "job bytes ns checksum" for each job that suits each file. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* The libraries' portable code is the subject, not their intrinsics. */
#define STBI_NO_SIMD
#define XXH_VECTOR 0

#define STB_IMAGE_IMPLEMENTATION
#include <stb/stb_image.h>
#ifdef WITH_HASH
#define XXH_INLINE_ALL
#include <xxhash.h>
#endif
#ifdef WITH_RESIZE
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>
#endif
#ifdef WITH_WRITE
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>
#endif
#ifdef WITH_TRUETYPE
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>
#endif
#ifdef WITH_DXT
#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>
#endif
#ifdef WITH_VORBIS
#include <stb/stb_vorbis.h>
#endif

static uint8_t File[1 << 22], Out[1 << 23], *Pixels;
static int Size, Written, Width, Height;

static void append(void *Context, void *Bytes, int Count) {
  memcpy(Out + Written, Bytes, Count);
  Written += Count;
}

static void take(void *Bytes, int Count) {
  append(0, Bytes, Count);
  free(Bytes);
}

static double now(void) {
  struct timespec Time;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Time);
  return Time.tv_sec * 1e9 + Time.tv_nsec;
}

static void report(const char *Job, const char *Path, double Time) {
  uint64_t Hash = 0;
  for (int I = 0; I < Written; I++)
    Hash = (Hash ^ Out[I]) * 0x100000001B3u;
  printf("%s:%s %d %.0f %llx\n", Job, strrchr(Path, '/') + 1, Written, Time,
         (unsigned long long)Hash);
}

#define JOB(Name, ...)                                                         \
  do {                                                                         \
    double Best = 1e99;                                                        \
    for (int Run = 0; Run < (Timed ? 3 : 1); Run++) {                          \
      Written = 0;                                                             \
      double Start = now();                                                    \
      __VA_ARGS__;                                                             \
      double Time = now() - Start;                                             \
      Best = Time < Best ? Time : Best;                                        \
    }                                                                          \
    report(Name, Path, Timed ? Best : 0);                                      \
  } while (0)

static void decode(int Channels, int Bytes) {
  int Found;
  void *Image =
      Bytes == 1
          ? (void *)stbi_load_from_memory(File, Size, &Width, &Height, &Found, Channels)
          : stbi_load_16_from_memory(File, Size, &Width, &Height, &Found, Channels);
  take(Image, Width * Height * Channels * Bytes);
}

static void runImageJobs(const char *Path, int Timed) {
#ifdef WITH_IMAGE
  JOB("decode-grey", decode(1, 1));
  JOB("decode-grey-alpha", decode(2, 1));
  JOB("decode-rgb", decode(3, 1));
  JOB("decode-rgba", decode(4, 1));
  JOB("decode-grey16", decode(1, 2));
  JOB("decode-rgba16", decode(4, 2));
#endif
#ifdef WITH_RESIZE
  JOB("shrink", Written = 4 * 160 * 100,
      stbir_resize_uint8(Pixels, Width, Height, 0, Out, 160, 100, 0, 4));
  JOB("enlarge", Written = 4 * 700 * 450,
      stbir_resize_uint8_srgb(Pixels, Width, Height, 0, Out, 700, 450, 0, 4, 3, 0));
#endif
#ifdef WITH_WRITE
  JOB("write-png", stbi_write_png_to_func(append, 0, Width, Height, 4, Pixels, 0));
  JOB("write-jpeg", stbi_write_jpg_to_func(append, 0, Width, Height, 4, Pixels, 85));
  JOB("write-bmp", stbi_write_bmp_to_func(append, 0, Width, Height, 4, Pixels));
#endif
#ifdef WITH_DXT
  JOB("dxt5", for (int At = 0; At < Width * Height / 16; At++, Written += 16)
                  stb_compress_dxt_block(Out + Written, Pixels + 64 * At, 1, STB_DXT_HIGHQUAL));
#endif
}

static void runOtherJobs(const char *Path, int Timed) {
#ifdef WITH_VORBIS
  int Channels, Rate, Count;
  short *Samples;
  if (strstr(Path, ".oga"))
    JOB("vorbis", Count = stb_vorbis_decode_memory(File, Size, &Channels, &Rate, &Samples),
        take(Samples, 2 * Count * Channels));
#endif
#ifdef WITH_TRUETYPE
  stbtt_pack_context Atlas;
  stbtt_packedchar Glyphs[224];
  if (strstr(Path, ".ttf"))
    JOB("glyphs", Written = 1024 * 1024, stbtt_PackBegin(&Atlas, Out, 1024, 1024, 0, 1, 0),
        stbtt_PackSetOversampling(&Atlas, 3, 2),
        stbtt_PackFontRange(&Atlas, File, 0, 24, 32, 224, Glyphs), stbtt_PackEnd(&Atlas));
#endif
#ifdef WITH_HASH
  JOB("xxhash", for (int Length = Size; Length; Length = Length * 7 / 8) append(
                    0, (uint64_t[]){XXH32(File, Length, 1), XXH64(File, Length, 2),
                                    XXH3_64bits(File, Length), XXH3_128bits(File, Length).high64},
                    32));
#endif
}

int main(int Count, char **Arguments) {
  int Timed = strcmp(Arguments[1], "--check"), Channels;
  for (int I = 2; I < Count; I++) {
    FILE *In = fopen(Arguments[I], "rb");
    if (!In)
      return perror(Arguments[I]), 2;
    Size = fread(File, 1, sizeof File, In);
    fclose(In);
    if ((Pixels = stbi_load_from_memory(File, Size, &Width, &Height, &Channels, 4)))
      runImageJobs(Arguments[I], Timed);
    free(Pixels);
    runOtherJobs(Arguments[I], Timed);
  }
}
