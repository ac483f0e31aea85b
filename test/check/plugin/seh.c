// A filter reaches into the frame of its parent. One fault elsewhere has each
// function compiled by itself, and must not put the blame on that.

// DEFINE: %{rest} = -fpass-plugin=%check -O2 -c %s -o %t.o 2>&1 \
// DEFINE:   | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not clang --target=x86_64-windows-msvc %{rest}
// RUN: not clang --target=aarch64-windows-msvc %{rest}

void risk(int *);
int guarded(int x) {
  __try {
    risk(&x);
  } __except (x) {
  }
  return x;
}

unsigned pdep(unsigned, unsigned) __asm__("llvm.x86.bmi.pdep.32");
// CHECK: error: llvm.x86.bmi.pdep.32 {{in 'deposit' needs|is an intrinsic of x86}}
unsigned deposit(unsigned x) { return pdep(x, x); }
