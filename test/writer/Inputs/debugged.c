struct Bits {
  unsigned Low : 3;
  int High : 9;
  enum { Red, Blue = 300 } Colour;
};
struct Large {
  long Values[5];
};
struct Padded {
  char Tag;
  __int128 Wide;
} Global = {1, 2};

#define OPAQUE __attribute__((weak))
OPAQUE void change(int *P) { *P = 99; }
OPAQUE void stop(void *A, void *B, void *C) {}

OPAQUE struct Large inspect(int X, int Y) {
  int Product = X * Y, Next = Product + 1, Changed = 1;
  int Table[3] = {7, 8, 9}, Sized[X];
  struct Bits Bits = {5, -3, Blue};
  struct Large Result = {{0, 0, 0, 0, X}};
  change(&Changed);
  change(&Table[1]);
  change(&Sized[1]);

  stop(&Bits, Table, &Result);
  Result.Values[0] = Product;
  return Result;
}

int main(void) { return inspect(6, 7).Values[0] != 42; }
