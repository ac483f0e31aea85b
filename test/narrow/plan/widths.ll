; Each operation runs at the narrowest width that gives its result.
; RUN: %opt -passes='strait-narrow<force>' %s | FileCheck %s
; RUN: %opt -passes=strait-narrow %s | FileCheck %s --check-prefix=PAYS

; CHECK-LABEL: @low_bits(
; CHECK-NOT: i32
; CHECK: ret i8
; PAYS-LABEL: @low_bits(
; PAYS-NOT: i32
; PAYS: ret i8
define i8 @low_bits(i8 %a, i8 %b, i1 %c) {
  %x = zext i8 %a to i32
  %y = sext i8 %b to i32
  %sum = add nsw i32 %x, %y
  %product = mul nsw i32 %sum, %y
  %difference = sub nsw i32 %product, 300
  %and = and i32 %difference, %x
  %or = or i32 %and, 4
  %xor = xor i32 %or, %y
  %shifted = shl i32 %xor, 3
  %frozen = freeze i32 %shifted
  %chosen = select i1 %c, i32 %frozen, i32 %x
  %out = trunc i32 %chosen to i8
  ret i8 %out
}

; CHECK-LABEL: @right_shifts(
; CHECK: lshr i8
; CHECK: ashr i8
define i8 @right_shifts(i8 %a, i2 %n) {
  %amount = zext i2 %n to i32
  %x = zext i8 %a to i32
  %y = sext i8 %a to i32
  %logical = lshr i32 %x, %amount
  %arithmetic = ashr i32 %y, %amount
  %sum = add i32 %logical, %arithmetic
  %out = trunc i32 %sum to i8
  ret i8 %out
}

; CHECK-LABEL: @amount_too_great(
; CHECK: lshr i32
define i8 @amount_too_great(i8 %a, i32 %amount) {
  %x = zext i8 %a to i32
  %shifted = lshr i32 %x, %amount
  %out = trunc i32 %shifted to i8
  ret i8 %out
}

; CHECK-LABEL: @unsigned_division(
; CHECK: udiv i8
; CHECK: urem i8
; PAYS-LABEL: @unsigned_division(
; PAYS: udiv i8
define i32 @unsigned_division(i8 %a, i8 %b) strictfp {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %quotient = udiv i32 %x, %y
  %remainder = urem i32 %x, %y
  %out = xor i32 %quotient, %remainder
  ret i32 %out
}

; -128 / -1 does not fit 8 bits.
; CHECK-LABEL: @signed_division(
; CHECK: sdiv i16
; CHECK: srem i16
define i64 @signed_division(i8 %a, i8 %b) strictfp {
  %x = sext i8 %a to i64
  %y = sext i8 %b to i64
  %quotient = sdiv i64 %x, %y
  %remainder = srem i64 %x, %y
  %out = xor i64 %quotient, %remainder
  ret i64 %out
}

; CHECK-LABEL: @comparison(
; CHECK: add {{.*}}i16
; CHECK: icmp sgt i16
; PAYS-LABEL: @comparison(
; PAYS: icmp sgt i16
define i1 @comparison(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = sext i8 %b to i32
  %sum = add i32 %x, %y
  %out = icmp sgt i32 %sum, 100
  ret i1 %out
}

; CHECK-LABEL: @index_and_float(
; CHECK: mul {{.*}}i16
; CHECK: uitofp i16
define float @index_and_float(ptr %table, i8 %a) {
  %x = zext i8 %a to i64
  %index = mul i64 %x, 3
  %address = getelementptr float, ptr %table, i64 %index
  %out = uitofp i64 %index to float
  store float %out, ptr %address
  ret float %out
}

; CHECK-LABEL: @several_widths(
; CHECK: xor i8
; CHECK: mul {{.*}}i16
; CHECK: mul {{.*}}i32
; CHECK: store i64
define i64 @several_widths(i8 %a, i8 %b, ptr %outside) {
  %x = zext i8 %a to i64
  %y = zext i8 %b to i64
  %byte = xor i64 %x, %y
  %word = mul i64 %byte, %y
  %long = mul i64 %word, %word
  store i64 %word, ptr %outside
  ret i64 %long
}

; CHECK-LABEL: @intrinsics(
; CHECK-DAG: @llvm.abs.i16
; CHECK-DAG: @llvm.ctpop.i8
; CHECK-DAG: @llvm.usub.sat.i8
; CHECK-DAG: @llvm.umax.i8
; CHECK-DAG: @llvm.smin.i16
define i32 @intrinsics(i8 %a, i8 %b) {
  %x = zext i8 %a to i32
  %y = zext i8 %b to i32
  %z = add i32 %x, -300
  %size = call i32 @llvm.abs(i32 %z, i1 true)
  %bits = call i32 @llvm.ctpop(i32 %x)
  %excess = call i32 @llvm.usub.sat(i32 %y, i32 %bits)
  %most = call i32 @llvm.smax(i32 %excess, i32 %x)
  %out = call i32 @llvm.smin(i32 %most, i32 %size)
  ret i32 %out
}

; CHECK-LABEL: @lanes(
; CHECK: insertelement <4 x i8>
; CHECK: shufflevector <4 x i8>
; CHECK: extractelement <4 x i8>
; CHECK: @llvm.vector.reduce.add.v4i16
; CHECK: @llvm.vector.reduce.umax.v4i8
define i32 @lanes(<4 x i8> %a, i8 %b) {
  %x = zext <4 x i8> %a to <4 x i32>
  %y = zext i8 %b to i32
  %inserted = insertelement <4 x i32> %x, i32 %y, i32 1
  %mixed = shufflevector <4 x i32> %inserted, <4 x i32> %x, <4 x i32> <i32 1, i32 5, i32 0, i32 7>
  %one = extractelement <4 x i32> %mixed, i32 2
  %sum = call i32 @llvm.vector.reduce.add(<4 x i32> %mixed)
  %most = call i32 @llvm.vector.reduce.umax(<4 x i32> %mixed)
  %both = add i32 %sum, %most
  %out = add i32 %both, %one
  ret i32 %out
}

; CHECK-LABEL: @cycle(
; CHECK: phi i8
; CHECK: mul i8
; PAYS-LABEL: @cycle(
; PAYS: phi i8
define i8 @cycle(i8 %a) {
entry:
  %x = zext i8 %a to i32
  br label %loop
loop:
  %hash = phi i32 [1, %entry], [%next, %loop]
  %scaled = mul i32 %hash, 31
  %next = add i32 %scaled, %x
  %out = trunc i32 %next to i8
  %again = icmp ugt i8 %out, 100
  br i1 %again, label %loop, label %exit
exit:
  ret i8 %out
}
