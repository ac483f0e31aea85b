; https://github.com/llvm/llvm-project/issues/135719
; freeze has no record before LLVM 10; erasing it lets two uses of an undefined value disagree.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: %zero = sub i32 0, 0
define i32 @always_zero() {
  %any = freeze i32 poison
  %zero = sub i32 %any, %any
  %odd = and i32 %zero, 1
  ret i32 %odd
}
