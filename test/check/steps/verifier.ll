; The verifier's own findings get a position, and do not hide the others.
; RUN: not strait check %s 2>&1 | FileCheck %s --implicit-check-not=error:

target triple = "x86_64-unknown-linux-gnu"

define i32 @order(i32 %a) {
; CHECK: verifier.ll:[[@LINE+1]]:3: error: Instruction does not dominate all uses [verifier]
  %b = add i32 %c, 1
  %c = add i32 %a, 1
  ret i32 %b
}

define i32 @calls(i8 %a) {
; CHECK: verifier.ll:[[@LINE+1]]:{{.*}} error: bswap must be an even number of bytes [verifier]
  %b = call i8 @llvm.bswap.i8(i8 %a)
; CHECK: verifier.ll:[[@LINE+1]]:{{.*}} error: llvm.x86.rdpid in 'calls' needs +rdpid
  %c = call i32 @llvm.x86.rdpid()
  ret i32 %c
}

; CHECK: verifier.ll:[[@LINE+1]]:13: error: Attributes 'noinline and alwaysinline' are incompatible
define void @attributes() noinline alwaysinline {
  ret void
}
