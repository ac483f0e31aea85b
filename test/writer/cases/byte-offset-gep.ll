; https://github.com/llvm/llvm-project/issues/140415
; InstCombine's byte-offset GEP does not match the pointee type, and DXIL has no i8 pointers.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: %at = getelementptr inbounds [5 x float], [5 x float]* %row, i32 0, i32 2
; CHECK-NEXT: store float %x, float* %at
define float @third(float %x) {
  %row = alloca [5 x float]
  %at = getelementptr inbounds nuw i8, ptr %row, i32 8
  store float %x, ptr %at
  %v = load float, ptr %at
  ret float %v
}
