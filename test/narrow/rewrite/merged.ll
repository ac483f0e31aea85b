; Two operations that become one keep no promise that only the first made.
; RUN: %opt -passes=strait-narrow -mtriple=x86_64 %s | FileCheck %s

; CHECK-LABEL: @absolute(
; CHECK: @llvm.abs.i64(i64 %x, i1 false)
; CHECK-NOT: @llvm.abs
; CHECK: udiv i8
define i64 @absolute(i64 %x, i1 %c) {
  %strict = call i64 @llvm.abs.i64(i64 %x, i1 true)
  %plain = call i64 @llvm.abs.i64(i64 %x, i1 false)
  %either = select i1 %c, i64 %strict, i64 %plain
  %high = lshr i64 %either, 56
  %low = and i64 %either, 255
  %quotient = udiv i64 %high, %low
  ret i64 %quotient
}

; CHECK-LABEL: @attribute(
; CHECK: @llvm.umin.i8(i8 %x, i8 %y)
; CHECK: udiv i8
define i64 @attribute(i8 %x, i8 %y, i1 %c) {
  %strict = call i8 @llvm.umin.i8(i8 range(i8 0, 10) %x, i8 %y)
  %plain = call i8 @llvm.umin.i8(i8 %x, i8 %y)
  %either = select i1 %c, i8 %strict, i8 %plain
  %dividend = zext i8 %either to i64
  %divisor = zext i8 %y to i64
  %quotient = udiv i64 %dividend, %divisor
  ret i64 %quotient
}

; Only %strict is at most 1000, so %z may need all its bits.
; CHECK-LABEL: @cached_range(
; CHECK: sub i64 1000, %x
; CHECK: udiv i8
; CHECK: udiv i64 %z
define i64 @cached_range(i64 %x, i64 %z, i64 %w, i1 %c) {
entry:
  %strict = sub nuw i64 1000, %x
  %plain = sub i64 1000, %x
  %either = select i1 %c, i64 %strict, i64 %plain
  %high = lshr i64 %either, 56
  %low = and i64 %either, 255
  %first = udiv i64 %low, %high
  %below = icmp ult i64 %z, %plain
  br i1 %below, label %divide, label %exit
divide:
  %divisor = and i64 %w, 255
  %second = udiv i64 %z, %divisor
  ret i64 %second
exit:
  ret i64 %first
}
