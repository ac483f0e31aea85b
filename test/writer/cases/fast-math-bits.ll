; https://github.com/llvm/llvm-project/issues/120630
; Modern fast-math bits were written unchanged; 3.7 and 5 spell 'fast' with bit 0. contract alone must not become fast.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: %all = fmul fast float
; CHECK-NEXT: %fuse = fadd float
; CHECK-NEXT: %order = fadd float
define float @mix(float %a, float %b) {
  %all = fmul fast float %a, %b
  %fuse = fadd contract float %all, %b
  %order = fadd reassoc float %fuse, %a
  ret float %order
}
