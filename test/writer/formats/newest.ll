; What only format 14 can hold is written, not lowered.
; RUN: verify.py %s %t 14
; RUN: FileCheck %s < %t.14.ll

; CHECK: @brain = global [2 x bfloat] [bfloat 0xR3F80, bfloat 0xR4000], partition "part", align 2147483648
@brain = global [2 x bfloat] [bfloat 1.0, bfloat 2.0], partition "part", align 2147483648
; CHECK: @raw = global {{.*}} no_cfi @scalable
@raw = global ptr no_cfi @scalable
; CHECK: @chosen = ifunc void (), bitcast (i8* ()* @resolver to void ()* ()*)
@chosen = ifunc void (), ptr @resolver

define ptr @resolver() {
  ret ptr null
}

; CHECK-LABEL: @scalable(
; CHECK: add <vscale x 4 x i32> %v, shufflevector (<vscale x 4 x i32> insertelement ({{.*}} i32 7, i{{32|64}} 0)
; CHECK: @llvm.experimental.vector.reverse.nxv4i32
; CHECK: @llvm.vector.reduce.add.nxv4i32
; CHECK: @llvm.smax.i32
define i32 @scalable(<vscale x 4 x i32> %v) {
  %a = add <vscale x 4 x i32> %v, splat (i32 7)
  %b = call <vscale x 4 x i32> @llvm.vector.reverse(<vscale x 4 x i32> %a)
  %c = call i32 @llvm.vector.reduce.add(<vscale x 4 x i32> %b)
  %d = call i32 @llvm.smax(i32 %c, i32 0)
  ret i32 %d
}

; CHECK-LABEL: @floats(float* byref(float) %p
; CHECK: atomicrmw fadd float* %p, float 1.{{.*}} syncscope("agent") monotonic, align 8
; CHECK: select reassoc afn i1
; CHECK: call double @llvm.experimental.constrained.fadd.f64(double 1.{{.*}}, metadata !"round.upward",
define void @floats(ptr byref(float) %p, i1 %c) strictfp {
  %a = atomicrmw fadd ptr %p, float 1.0 syncscope("agent") monotonic, align 8
  %b = select reassoc afn i1 %c, float %a, float 0.0
  call double @llvm.experimental.constrained.fadd(double 1.0, double 2.0, metadata !"round.upward", metadata !"fpexcept.strict") strictfp
  ret void
}
