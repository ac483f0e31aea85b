; The two sums stay in their arms.
; RUN: strait dxil opt %inputs/cs_wave_branch.dxil -o %t.dxil %O2
; RUN: %dis < %t.dxil | FileCheck %s --check-prefix=SUMS
; SUMS-NOT: waveActiveOp
; SUMS:     br i1
; SUMS-COUNT-2: call i32 @dx.op.waveActiveOp

; Without the marks that unpacking adds, LLVM merges them and the result changes.
; RUN: strait dxil unpack %inputs/cs_wave_branch.dxil | sed 's/convergent/nounwind/; s/nomerge//' | opt -O2 | %pack - -o %t.wrong
; RUN: dxil-run %t.dxil > %t.right.txt
; RUN: dxil-run %t.wrong > %t.wrong.txt
; RUN: not cmp -s %t.right.txt %t.wrong.txt

; RUN: cat %inputs/compute.inc %s | sed 's/"cs", i32 6, i32 0/"cs", i32 6, i32 5/' | %pack - -o %t.dxil
; RUN: strait dxil opt %t.dxil -o - %O2 | %dis | FileCheck %s

@dx.break.cond = internal constant [1 x i32] zeroinitializer
; CHECK: @dx.break.cond = internal {{.*}}constant [1 x i32] zeroinitializer

; The sum before the `break` belongs to one iteration, so it stays in the loop.
define void @main() {
; CHECK:      loop:
; CHECK:      found:
; CHECK:      call i32 @dx.op.waveActiveOp
; CHECK:      br i1
; CHECK-NOT:  waveActiveOp.i32(i32 119
entry:
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %zero = load i32, ptr @dx.break.cond
  %break = icmp eq i32 %zero, 0
  br label %loop
loop:
  %first = call i32 @dx.op.waveReadLaneFirst.i32(i32 118, i32 %id)
  %mine = icmp eq i32 %first, %id
  br i1 %mine, label %found, label %loop
found:
  %sum = call i32 @dx.op.waveActiveOp.i32(i32 119, i32 %id, i8 0, i8 1)
  br i1 %break, label %done, label %loop
done:
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 %id, i32 undef, i32 %sum, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare i32 @dx.op.waveReadLaneFirst.i32(i32, i32)
declare i32 @dx.op.waveActiveOp.i32(i32, i32, i8, i8)
