; RUN: cat %inputs/compute.inc %s | not %pack - -o %t.dxil 2>&1 | FileCheck %s

declare float @dx.op.unary.f32(i32, float)
declare i32 @dx.op.unary.i32(i32, i32)
declare void @dx.op.discard(i32, i1)
declare i1 @dx.op.isHelperLane.i1(i32)
declare void @dx.op.barrier(i32, i32)
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8)

define void @main() {
  %h = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
; CHECK: the first argument must be a constant opcode that DXIL has [Instr.IllegalDXILOpCode]
  call float @dx.op.unary.f32(i32 %id, float 1.0)
; CHECK: dx.op.unary has no such overload for this opcode [Instr.CallOload]
  call i32 @dx.op.unary.i32(i32 13, i32 1)
; CHECK: this opcode belongs to @dx.op.groupId.i32 [Instr.CallOload]
  call i32 @dx.op.threadId.i32(i32 94, i32 0)
; CHECK: this compute shader cannot use this operation [Sm.Opcode]
  call void @dx.op.discard(i32 82, i1 true)
; CHECK: this operation needs shader model 6.6 [Sm.Opcode]
  call i1 @dx.op.isHelperLane.i1(i32 221)
; CHECK: argument 1 must be a constant [Instr.OpConst]
  call void @dx.op.barrier(i32 80, i32 %id)
; CHECK: !dx.resources lists no such resource [Instr.OpConstRange]
  call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
; CHECK: the register is 8, but must be from 0 to 7 [Instr.OpConstRange]
  call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 8, i1 false)
; CHECK: this operation does not suit its resource
  call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %h, i8 1)
; CHECK: argument 3 has no use here, and must be undef
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 0, i32 0, i32 1, i32 undef, i32 undef, i32 undef, i8 1)
; CHECK: a store's mask must have no gap
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 0, i32 undef, i32 1, i32 undef, i32 1, i32 undef, i8 5)
; CHECK: a handle must come straight from the call that makes it [Instr.HandleNotFromCreateHandle]
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle undef, i32 0, i32 undef, i32 1, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}
