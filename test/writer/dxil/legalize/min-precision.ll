; A device may keep a minimum-precision i16 in 32 bits. So the truncations with which
; LLVM narrows the division must go again, and the shader's own i16 must stay.
; RUN: cat %inputs/compute.inc %s | sed 's/!{i32 4, !{/!{i32 0, i64 48, i32 4, !{/' | %pack - -o %t.dxil
; RUN: strait dxil unpack %t.dxil | opt -O2 -S | tee %t.ll | FileCheck %s --check-prefix=LLVM
; RUN: %pack %t.ll -o - | %dis | FileCheck %s --implicit-check-not=trunc
; LLVM: udiv i16

define void @main() {
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %x = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %y = call i32 @dx.op.threadId.i32(i32 93, i32 1)
  %left = and i32 %x, 65535
  %byte = and i32 %y, 255
  %right = or i32 %byte, 1
; CHECK: udiv i32
  %quotient = udiv i32 %left, %right
  %short = call i16 @dx.op.waveReadLaneFirst.i16(i32 118, i16 3)
; CHECK: mul i16
  %square = mul i16 %short, %short
  call void @dx.op.bufferStore.i16(i32 69, %dx.types.Handle %h, i32 %quotient, i32 undef, i16 %square, i16 undef, i16 undef, i16 undef, i8 1)
  ret void
}

declare i16 @dx.op.waveReadLaneFirst.i16(i32, i16)
declare void @dx.op.bufferStore.i16(i32, %dx.types.Handle, i32, i32, i16, i16, i16, i16, i8)
