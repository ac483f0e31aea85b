; Old back ends align i128 to 8 bytes, whatever the module's layout says.
; RUN: verify.py %s %t 3.7 14
; RUN: %tools/llvm-3.7/bin/llc -filetype=obj -relocation-model=pic %t.3.7.bc -o %t.o
; RUN: clang %t.o -o %t && %t | FileCheck %s
; RUN: /usr/lib/llvm-14/bin/llc -filetype=obj -relocation-model=pic %t.14.bc -o %t.o
; RUN: clang %t.o -o %t && %t | FileCheck %s
; CHECK: 16 48 5 9

target datalayout = "e-m:e-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%Named = type { i8, i128 }
@literal = global { i32, i128 } { i32 1, i128 5 }
@format = constant [16 x i8] c"%ld %ld %d %d\0A\00\00"

declare i32 @printf(ptr, ...)

define i32 @main() {
  %named = getelementptr %Named, ptr null, i64 0, i32 1
  %second = getelementptr { i8, i128 }, ptr null, i64 1, i32 1
  %five = load i32, ptr getelementptr (i8, ptr @literal, i64 16)
  %pair = call { i128, i1 } @llvm.uadd.with.overflow(i128 4, i128 5)
  %sum = extractvalue { i128, i1 } %pair, 0
  %nine = trunc i128 %sum to i32
  call i32 (ptr, ...) @printf(ptr @format, ptr %named, ptr %second, i32 %five, i32 %nine)
  ret i32 0
}

; A result in registers has no layout to keep.
; RUN: FileCheck %s --check-prefix=RESULT < %t.14.ll
; RESULT: declare { i64, i128 } @gives_pair()
declare { i64, i128 } @gives_pair()
