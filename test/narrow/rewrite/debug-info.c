// Debug info changes no code, and variables and lines survive.
// RUN: %cc -c %s -o %t.o 2>/dev/null
// RUN: %cc -c -g %s -o %t.g.o 2>/dev/null
// RUN: llvm-objcopy -O binary -j .text %t.o %t.text
// RUN: llvm-objcopy -O binary -j .text %t.g.o %t.g.text
// RUN: cmp %t.text %t.g.text
// RUN: %cc -g -S -emit-llvm %s -o - 2>/dev/null | FileCheck %s
#include <stdint.h>

// CHECK-LABEL: @count(
// CHECK: icmp eq <32 x i8> {{.*}} !dbg ![[COMPARE:[0-9]+]]
// CHECK: #dbg_value(i64 %{{.*}}, ![[FOUND:[0-9]+]],
long count(const uint8_t *Text, long N) {
  long Found = 0;
  for (long I = 0; I < N; I++)
    Found += Text[I] == ',';
  return Found;
}

// CHECK-LABEL: @pages(
// CHECK: udiv i32 {{.*}} !dbg
// CHECK: #dbg_value(i64 %{{.*}}, ![[WHOLE:[0-9]+]],
uint64_t pages(uint64_t Bytes, uint64_t Page) {
  __builtin_assume(Bytes <= UINT32_MAX);
  __builtin_assume(Page <= Bytes);
  uint64_t Whole = Bytes / Page;
  return Whole;
}

// CHECK-DAG: ![[COMPARE]] = !DILocation(line: 16,
// CHECK-DAG: !DILocalVariable(name: "Found"
// CHECK-DAG: ![[WHOLE]] = !DILocalVariable(name: "Whole"
