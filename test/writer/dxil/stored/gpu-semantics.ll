; What is defined on a GPU but not in LLVM stays as it is, also through stock opt.
; RUN: cat %inputs/compute.inc %s | sed 's/i32 8, i32 11, i1 false/i32 8, i32 11, i1 true/' | %pack - -o %t.dxil
; RUN: strait dxil opt %t.dxil -o - %O2 | %dis | FileCheck %s --implicit-check-not=dx.op.binary
; RUN: strait dxil unpack %t.dxil | opt -O3 | %pack - -o - | %dis | FileCheck %s --implicit-check-not=dx.op.binary

%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }

define void @main() {
entry:
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  br label %poll

; Another group writes this coherent buffer.
; CHECK:      poll:
; CHECK-NEXT: call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32
; CHECK:      br i1 {{.*}} label %poll
poll:
  %loaded = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %h, i32 0, i32 undef)
  %flag = extractvalue %dx.types.ResRet.i32 %loaded, 0
  %ready = icmp ne i32 %flag, 0
  br i1 %ready, label %compute, label %poll

; A division by zero may be thrown away, and a fast value may be infinite.
; CHECK-DAG: udiv i32 %flag, %id
; CHECK-DAG: icmp eq i32 %id, 0
; CHECK-DAG: fcmp fast oeq float %inverse, 0x7FF0000000000000
compute:
  %quotient = udiv i32 %flag, %id
  %first = icmp eq i32 %id, 0
  %guarded = select i1 %first, i32 7, i32 %quotient
  %real = uitofp i32 %id to float
  %inverse = fdiv fast float 1.0, %real
  %infinite = fcmp fast oeq float %inverse, 0x7FF0000000000000
  %result = select i1 %infinite, i32 9, i32 %flag
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 %id, i32 undef, i32 %guarded, i32 %result, i32 undef, i32 undef, i8 3)
  %low = icmp ult i32 %id, 2
  br i1 %low, label %arm, label %join
arm:
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 64, i32 undef, i32 %id, i32 undef, i32 undef, i32 undef, i8 1)
  br label %join

; All lanes meet here, and so reach the sum together.
; CHECK: wave: ; preds = %join{{$}}
join:
  %x = phi i32 [ %id, %arm ], [ 1, %compute ]
  %some = icmp ne i32 %x, 0
  br i1 %some, label %wave, label %done
wave:
  %sum = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %id, i8 0, i8 1)
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 128, i32 undef, i32 %sum, i32 undef, i32 undef, i32 undef, i8 1)
  br label %done
done:
  ret void
}

declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32)
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
