; https://github.com/JuliaGPU/GPUCompiler.jl/pull/452
; Old back ends cannot lower newer intrinsics, so each front end writes its own expansions.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: icmp sgt i32 %x, 0
; CHECK-NOT: call
define i32 @clamp(i32 %x, float %f) {
  %lo = call i32 @llvm.smax.i32(i32 %x, i32 0)
  %m = call float @llvm.minimum.f32(float %f, float 1.0)
  %bits = bitcast float %m to i32
  %r = call i32 @llvm.ucmp.i32.i32(i32 %lo, i32 %bits)
  ret i32 %r
}
