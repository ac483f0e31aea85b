// RUN: not clang -fpass-plugin=%check -g -O0 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefixes=CHECK,LINE
// RUN: not clang -fpass-plugin=%check -g -O2 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefixes=CHECK,LINE
// RUN: not clang -fpass-plugin=%check -O2 -S -emit-llvm %s -o %t.ll 2>&1 | FileCheck %s
// RUN: not clang -fpass-plugin=%check -O2 -c %s -o %t.o -DMISSPELT 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not ls %t.o

// The object is the same as without the plugin.
// RUN: clang -fpass-plugin=%check -Werror -g -O2 -mbmi2 -c %s -o %t.a.o
// RUN: clang -Werror -g -O2 -mbmi2 -c %s -o %t.b.o
// RUN: cmp %t.a.o %t.b.o

// Before a link it is a warning. In the link it is an error.
// RUN: clang -fpass-plugin=%check -O2 -flto -c %s -o %t.full.o 2>&1 | FileCheck %s --check-prefix=EARLY
// RUN: clang -O2 -flto=thin -c %s -o %t.thin.o
// RUN: not ld.lld --load-pass-plugin=%check -shared %t.full.o -o %t.so 2>&1 | FileCheck %s --check-prefix=LINK
// RUN: not ld.lld --load-pass-plugin=%check -shared %t.thin.o -o %t.so 2>&1 | FileCheck %s --check-prefix=LINK
// EARLY: warning: llvm.x86.bmi.pdep.32 in 'deposit' needs +bmi2
// LINK: ld.lld: error: {{.*}}llvm.x86.bmi.pdep.32 in 'deposit' needs +bmi2
// LINK-NOT: LLVM ERROR

// RUN: not clang -fpass-plugin=%check -mllvm -strait-check=werror -O2 -flto -c %s -o %t.o

unsigned pdep(unsigned, unsigned) __asm__("llvm.x86.bmi.pdep.32");
unsigned count(unsigned) __asm__("llvm.ctpopp.i32");
unsigned crc(unsigned, unsigned) __asm__("llvm.aarch64.crc32w");

#ifdef __OPTIMIZE__
// What the optimizer removes is not blamed.
static int onArm(void) { return 0; }
unsigned portable(unsigned x) { return onArm() ? crc(x, x) : x; }
#endif

unsigned deposit(unsigned x) {
#ifdef MISSPELT
  // NAME: clang.c:{{.*}} error: llvm.ctpopp.i32 is not an intrinsic
  // NAME: error: llvm.x86.bmi.pdep.32
  x = count(x);
#endif
  // LINE: clang.c:[[@LINE+2]]:10:
  // CHECK: error: llvm.x86.bmi.pdep.32 in 'deposit' needs +bmi2
  return pdep(x, x);
}
// CHECK-NOT: error:
// CHECK: generated.
