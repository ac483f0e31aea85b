; RUN: not strait check %s 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

target triple = "x86_64-unknown-linux-gnu"

declare i32 @llvm.ctpop.i32(i32)

; CHECK: calls.ll:[[@LINE+1]]:12: error: llvm.bswap.i32 has a body{{.*}} [intrinsic-body]
define i32 @llvm.bswap.i32(i32 %x) {
  ret i32 %x
}

define <4 x float> @f(i32 %a, i1 %b, i64 %c, ptr %p, <4 x float> %v) {
  call i32 @llvm.bswap.i32(i32 %a)
; CHECK: calls.ll:[[@LINE+1]]:35: error: argument 2 of llvm.ctlz.i32 must be a constant, but is parameter %b{{.*}} [variable-immediate]
  call i32 @llvm.ctlz.i32(i32 %a, i1 %b)
; CHECK: error: argument 2 of llvm.ctlz.i32 must be a constant, but is poison
  call i32 @llvm.ctlz.i32(i32 %a, i1 poison)
; CHECK: error: argument 3 of llvm.prefetch.p0 must be from 0 to 3, but is 9 [immediate-range]
  call void @llvm.prefetch.p0(ptr %p, i32 0, i32 9, i32 1)
; CHECK: error: llvm.ctpop.i32 is declared as i32 (i32), but called as i64 (i64); call 'declare i64 @llvm.ctpop.i64(i64)' [call-type]
  call i64 @llvm.ctpop.i32(i64 %c)
; CHECK: calls.ll:[[@LINE+1]]:13: error: the address of llvm.ctpop.i32 is taken{{.*}} [address-taken]
  store ptr @llvm.ctpop.i32, ptr %p
; The back end takes this value, and encodes another predicate.
; CHECK: warning: argument 3 of llvm.x86.sse.cmp.ps must be from 0 to 31, but is 99
  %r = call <4 x float> @llvm.x86.sse.cmp.ps(<4 x float> %v, <4 x float> %v, i8 99)
  %s = call <4 x float> @llvm.x86.sse.cmp.ps(<4 x float> %r, <4 x float> %v, i8 7)
  ret <4 x float> %s
}

@table = global [2 x ptr] [ptr @llvm.trap, ptr @llvm.trap]
; CHECK: error: the address of llvm.trap is taken
declare void @llvm.trap()
