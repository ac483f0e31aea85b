; https://github.com/llvm/llvm-project/issues/147114
; A scalar store straight to an array alloca needs a zero-index GEP (DXIL forbids the bitcast).
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: [[P:%.*]] = getelementptr [3 x float], [3 x float]* %row, i32 0, i32 0
; CHECK-NEXT: store float %x, float* [[P]]
; CHECK-NEXT: load float, float* [[P]]
define float @first(float %x) {
  %row = alloca [3 x float]
  store float %x, ptr %row
  %v = load float, ptr %row
  ret float %v
}
