// A loop that reloads its bound or its pointer is narrowed, and still right
// when its stores do change them.
// RUN: %agree %s %t | FileCheck %s
#include "support.h"

typedef struct {
  uint8_t Before[200];
  int Length;
  uint8_t *Pixels;
  uint8_t After[400];
} Image;

KERNEL void darken(Image *Of) {
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop
  for (int I = 0; I < Of->Length; I++)
    Of->Pixels[I] = Of->Pixels[I] * 3 / 4;
}

KERNEL void fill_span(uint8_t **Begin, uint8_t **End, const uint8_t *From) {
  // CHECK: [[#@LINE+1]]:3: remark: narrowed a loop
  for (size_t I = 0; I < (size_t)(*End - *Begin); I++)
    (*Begin)[I] = (From[I] * 3 + 2) / 5;
}

PLAIN int main(void) {
  static Image Picture;
  for (int N = 0; N < 300; N++) {
    scramble(&Picture, sizeof Picture, N);
    Picture.Length = N, Picture.Pixels = Picture.After;
    darken(&Picture);
    uint8_t *End = Picture.After + N / 2;
    fill_span(&Picture.Pixels, &End, Picture.Before);
    show(Picture.After, sizeof Picture.After);

    // The loop runs into its own bound, shrinks it, and so stops short.
    Picture.Length = N < 256 ? N : 255, Picture.Pixels = Picture.Before;
    darken(&Picture);
    show(&Picture, offsetof(Image, Length) + sizeof(int));
  }
}
