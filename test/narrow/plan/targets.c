// What pays depends on the target. Where registers are small, 64-bit and
// 32-bit arithmetic shrinks, and calls into the run-time library go.
// DEFINE: %{cc} = clang -O2 -fpass-plugin=%narrow -nostdinc -S -o - %s
// RUN: %{cc} --target=i686-linux-gnu | FileCheck %s --implicit-check-not=di3
// RUN: %{cc} --target=riscv32 | FileCheck %s --implicit-check-not=di3
// RUN: %{cc} --target=armv7a-none-eabi | FileCheck %s --implicit-check-not=ldivmod
// RUN: %{cc} --target=avr -mmcu=atmega328p -w | FileCheck %s --implicit-check-not=di3
// RUN: %{cc} --target=nvptx64 -march=sm_80 --cuda-feature=+ptx70 -emit-llvm | FileCheck %s --check-prefix=GPU
// RUN: %{cc} --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -emit-llvm | FileCheck %s --check-prefix=GPU
// Without the plugin the call is there.
// RUN: clang -O2 -S -o - %s --target=riscv32 | grep __udivdi3

// CHECK: share
// GPU: udiv i32
// GPU-NOT: {{(udiv|mul|ashr) .*i64}}
unsigned long long share(unsigned long long Whole, unsigned long long Parts) {
  __builtin_assume(Whole <= 4000000000);
  __builtin_assume(Parts <= Whole);
  return Whole / Parts;
}

short scale(signed char A, unsigned char B, short Limit) {
  long long Product = (A * 5LL + 1) * (B + 2LL) >> 3;
  return Product < Limit ? Product : Limit;
}
