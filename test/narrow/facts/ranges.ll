; Each source of facts about a value lets a 64-bit division run in 32 bits or fewer.
; RUN: %opt -passes=strait-narrow %s | FileCheck %s

target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-linux-gnu"

; CHECK-LABEL: @attribute(
; CHECK: udiv i16
define i64 @attribute(i64 range(i64 0, 60000) %x, i64 range(i64 1, 1000) %y) {
  %q = udiv i64 %x, %y
  ret i64 %q
}

; CHECK-LABEL: @metadata(
; CHECK: urem i32
define i64 @metadata(ptr %p, i32 %y) {
  %x = load i64, ptr %p, !range !{i64 0, i64 100000}, !noundef !{}
  %d = zext i32 %y to i64
  %r = urem i64 %x, %d
  ret i64 %r
}

; CHECK-LABEL: @assumption(
; CHECK: udiv i32
define i64 @assumption(i64 noundef %x, i32 %y) {
  %small = icmp ult i64 %x, 1000000
  call void @llvm.assume(i1 %small)
  %d = zext i32 %y to i64
  %q = udiv i64 %x, %d
  ret i64 %q
}

; The test says nothing of the division on the other side.
; CHECK-LABEL: @branch(
; CHECK: narrow:
; CHECK: udiv i32
; CHECK: wide:
; CHECK: udiv i64
define i64 @branch(i64 noundef %x, i32 %y) {
  %d = zext i32 %y to i64
  %small = icmp ult i64 %x, 1000000
  br i1 %small, label %narrow, label %wide
narrow:
  %q = udiv i64 %x, %d
  ret i64 %q
wide:
  %r = udiv i64 %x, %d
  ret i64 %r
}

; CHECK-LABEL: @nothing_known(
; CHECK-NEXT: udiv i64 %x, %y
define i64 @nothing_known(i64 %x, i64 %y) {
  %q = udiv i64 %x, %y
  ret i64 %q
}
