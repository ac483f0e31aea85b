// Encodes a picture in several formats with stb, and decodes it again.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>

enum { Width = 67, Height = 45 };
static unsigned char File[1 << 16];
static int Size;

static void append(void *Unused, void *Data, int Count) {
  (void)Unused;
  memcpy(File + Size, Data, Count);
  Size += Count;
}

static void decode(const char *Name) {
  int W, H, Channels;
  unsigned char *Pixels = stbi_load_from_memory(File, Size, &W, &H, &Channels, 4);
  unsigned Hash = 0;
  for (int I = 0; I < W * H * 4; ++I)
    Hash = Hash * 31 + Pixels[I];
  printf("%s: %d bytes, %dx%d, %08x\n", Name, Size, W, H, Hash);
  stbi_image_free(Pixels);
  Size = 0;
}

int main(void) {
  static unsigned char Pixels[Width * Height * 3];
  static float Light[Width * Height * 3];
  for (int I = 0; I < Width * Height * 3; ++I)
    Light[I] = (Pixels[I] = I * I / 97 + I % 3 * 80) / 64.0f;
  stbi_write_png_to_func(append, 0, Width, Height, 3, Pixels, 0);
  decode("png");
  stbi_write_jpg_to_func(append, 0, Width, Height, 3, Pixels, 80);
  decode("jpg");
  stbi_write_tga_to_func(append, 0, Width, Height, 3, Pixels);
  decode("tga");
  stbi_write_bmp_to_func(append, 0, Width, Height, 3, Pixels);
  decode("bmp");
  stbi_write_hdr_to_func(append, 0, Width, Height, 3, Light);
  decode("hdr");
}
