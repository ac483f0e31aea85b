; RUN: not strait check %s 2>&1 | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

target triple = "x86_64-unknown-linux-gnu"

define void @f(i32 %a, i64 %b, <4 x i32> %v, <8 x i16> %w, <1 x i64> %m, ptr %p) {
  %slot = alloca i32
; CHECK: names.ll:[[@LINE+1]]:12: error: llvm.ctpopp.i32 is not an intrinsic; did you mean llvm.ctpop.i32? [unknown-intrinsic]
  call i32 @llvm.ctpopp.i32(i32 %a)
  call i32 @llvm.ctpopp.i32(i32 %a)
; CHECK: error: llvm.x86.bmi.pdep is not an intrinsic; did you mean llvm.x86.bmi.pdep.64?
  call i64 @llvm.x86.bmi.pdep(i64 %b, i64 %b)
; CHECK: error: llvm.nothing.like.any.other is not an intrinsic [unknown-intrinsic]
  call void @llvm.nothing.like.any.other()
; CHECK: error: llvm.x86.3dnow.pfadd has been removed from LLVM; use SSE {{.*}} [removed-intrinsic]
  call <1 x i64> @llvm.x86.3dnow.pfadd(<1 x i64> %m, <1 x i64> %m)

; CHECK: error: llvm.readcyclecounter.i64 {{.*}} takes no suffix; remove '.i64' [wrong-suffix]
  call i64 @llvm.readcyclecounter.i64()
; CHECK: warning: llvm.umax.sat.i32: '.sat' is not a type suffix; this is read as llvm.umax.i32
  call i32 @llvm.umax.sat.i32(i32 %a, i32 %a)
; CHECK: warning: llvm.bswap.i64: the suffix does not match the types; this is read as llvm.bswap.i32
  call i32 @llvm.bswap.i64(i32 %a)
  call i64 @llvm.bswap.i64(i64 %b)
; CHECK: warning: llvm.smin: the name has 0 type suffixes {{.*}} read as llvm.smin.i32
  call i32 @llvm.smin(i32 %a, i32 %a)
; CHECK: warning: llvm.smin: {{.*}} read as llvm.smin.i64
  call i64 @llvm.smin(i64 %b, i64 %b)
; CHECK: warning: llvm.memset.p0i8.i64: {{.*}} read as llvm.memset.p0.i64
  call void @llvm.memset.p0i8.i64(ptr %p, i8 0, i64 %b, i1 false)

; CHECK: warning: llvm.experimental.vector.reduce.add.v4i32 is an outdated form, {{.*}} 'declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>)' [outdated-intrinsic]
  call i32 @llvm.experimental.vector.reduce.add.v4i32(<4 x i32> %v)
; CHECK: warning: llvm.lifetime.start.p0 is an outdated form, {{.*}} 'declare void @llvm.lifetime.start.p0(ptr)'
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
; CHECK: warning: llvm.x86.sse2.pmaxs.w is an outdated form, {{.*}} the current form is llvm.smax.v8i16
  call <8 x i16> @llvm.x86.sse2.pmaxs.w(<8 x i16> %w, <8 x i16> %w)
; This one crashes opt.
; CHECK: error: llvm.x86.sse2.pmins.w is an outdated form, but not with these types
  call <4 x i32> @llvm.x86.sse2.pmins.w(<4 x i32> %v)

; What an old form becomes must compile too.
; CHECK: warning: llvm.x86.sse42.crc32.64.8 is an outdated form
; CHECK: names.ll:[[@LINE+1]]:{{.*}} error: llvm.x86.sse42.crc32.32.8 in 'f' needs +crc32
  %crc = call i64 @llvm.x86.sse42.crc32.64.8(i64 %b, i8 1)
  store i64 %crc, ptr %p

; CHECK: error: llvm.aarch64.isb is an intrinsic of aarch64, but the target is x86_64-unknown-linux-gnu
  call void @llvm.aarch64.isb(i32 15)
; A call that is never compiled does no harm.
; CHECK: warning: llvm.aarch64.crc32w is an intrinsic of aarch64{{.*}} [foreign-intrinsic]
  call i32 @llvm.aarch64.crc32w(i32 %a, i32 %a)
  ret void
}

; CHECK: warning: llvm.unused is not an intrinsic
declare void @llvm.unused()
