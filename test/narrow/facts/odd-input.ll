; Valid but unusual IR causes no crash, and still verifies.
; RUN: %opt -passes=strait-narrow -mtriple=x86_64 -mcpu=x86-64-v3 %s -o /dev/null
; RUN: %opt -passes='strait-narrow<force>' -mtriple=aarch64 -mattr=+sve %s -o /dev/null
; RUN: %opt -passes='strait-narrow<force>' %s | FileCheck %s

; CHECK-LABEL: @unreachable_cycle(
; CHECK: %self = add i32 %self, %wide
define i8 @unreachable_cycle(i8 %x) {
entry:
  %wide = zext i8 %x to i32
  br label %exit
dead:
  %self = add i32 %self, %wide
  %choice = select i1 true, i32 %choice, i32 %self
  br i1 poison, label %dead, label %exit
exit:
  %merged = phi i32 [%wide, %entry], [%choice, %dead]
  %out = trunc i32 %merged to i8
  ret i8 %out
}

; CHECK-LABEL: @one_bit(
; CHECK: add {{.*}}i8
define i1 @one_bit(i1 %a, i1 %b) {
  %x = zext i1 %a to i32
  %y = sext i1 %b to i32
  %sum = add i32 %x, %y
  %out = icmp sgt i32 %sum, 0
  ret i1 %out
}

; CHECK-LABEL: @very_wide(
; CHECK: mul {{.*}}i32
define i128 @very_wide(i16 %a, i16 %b) {
  %x = zext i16 %a to i128
  %y = zext i16 %b to i128
  %product = mul i128 %x, %y
  ret i128 %product
}

; CHECK-LABEL: @odd_widths(
; CHECK: sub {{.*}}i8
define i13 @odd_widths(i3 %a, i5 %b) {
  %x = sext i3 %a to i37
  %y = zext i5 %b to i37
  %difference = sub i37 %x, %y
  %out = trunc i37 %difference to i13
  ret i13 %out
}

; CHECK-LABEL: @scalable(
; CHECK: add <vscale x 4 x i8>
define <vscale x 4 x i8> @scalable(<vscale x 4 x i8> %a, <vscale x 4 x i8> %b) {
  %x = zext <vscale x 4 x i8> %a to <vscale x 4 x i32>
  %y = zext <vscale x 4 x i8> %b to <vscale x 4 x i32>
  %sum = add <vscale x 4 x i32> %x, %y
  %out = trunc <vscale x 4 x i32> %sum to <vscale x 4 x i8>
  ret <vscale x 4 x i8> %out
}

; No cast can follow a terminator in its block, or stand in a catchswitch's.
define i8 @after_invoke(i1 %c) personality ptr @source {
entry:
  br i1 %c, label %call, label %join
call:
  %got = invoke i32 @source() to label %join unwind label %pad
join:
  %merged = phi i32 [7, %entry], [%got, %call]
  %sum = add i32 %merged, 1
  %out = trunc i32 %sum to i8
  ret i8 %out
pad:
  %landing = landingpad { ptr, i32 } cleanup
  ret i8 0
}

define i8 @same_edge_twice(i32 %x, i8 %y) {
entry:
  %wide = zext i8 %y to i32
  switch i32 %x, label %other [i32 1, label %join
                               i32 2, label %join]
other:
  br label %join
join:
  %merged = phi i32 [%x, %entry], [%x, %entry], [%wide, %other]
  %out = trunc i32 %merged to i8
  ret i8 %out
}

declare i32 @source()
