; Each kind of rule says what it wants, and why.
; RUN: not strait check --werror %s 2>&1 | FileCheck %s --strict-whitespace --implicit-check-not=error:

target triple = "aarch64-unknown-linux-gnu"

; CHECK: signatures.ll:[[@LINE+3]]:33: error: llvm.smax.i32: argument 2 must be i32, the type of the result, not i64; write 'declare i32 @llvm.smax.i32(i32, i32)' [wrong-signature]
; CHECK-NEXT: declare
; CHECK-NEXT: {{^ {32}\^$}}
declare i32 @llvm.smax.i32(i32, i64)

; The name decides which of two types is the wrong one.
; CHECK: error: llvm.ctpop.i32: result must be i32, {{.*}} not i64
declare i64 @llvm.ctpop.i32(i32)
; CHECK: error: llvm.sqrt.f32: result must be a floating-point type or a vector of one, not i32; write 'declare float @llvm.sqrt.f32(float)'
declare i32 @llvm.sqrt.f32(float)
; CHECK: error: llvm.abs.i32: it takes 2 arguments, not 1; write 'declare i32 @llvm.abs.i32(i32, i1)'
declare i32 @llvm.abs.i32(i32)
; CHECK: error: llvm.cttz.i8: it takes 2 arguments, not 3
declare i8 @llvm.cttz.i8(i8, i1, i1)
; CHECK: error: llvm.experimental.stackmap: the parameters must end in '...', not ')'
declare void @llvm.experimental.stackmap(i64, i32)
; CHECK: error: llvm.lifetime.start.i64.p0: argument 1 must be a pointer, not i64; the name has 2 type suffixes and llvm.lifetime.start takes 1
declare void @llvm.lifetime.start.i64.p0(i64)
; CHECK: error: llvm.clear_cache: argument 2 must be ptr, not ptr addrspace(1)
declare void @llvm.clear_cache(ptr, ptr addrspace(1))

; CHECK: error: llvm.vp.fcmp.v4f32: result must be <4 x i1>, one i1 per element of argument 1, not <4 x i32>
declare <4 x i32> @llvm.vp.fcmp.v4f32(<4 x float>, <4 x float>, metadata, <4 x i1>, i32)
; CHECK: error: llvm.uadd.with.overflow.i8: result 2 must be i1, one i1 per element of result 1, not i8
declare {i8, i8} @llvm.uadd.with.overflow.i8(i8, i8)
; CHECK: error: llvm.usub.with.overflow.i8: result must be a plain literal struct of 2 fields, not i8; write 'declare { i8, i1 }
declare i8 @llvm.usub.with.overflow.i8(i8, i8)
; CHECK: error: llvm.vector.reduce.add.v4i32: result must be i32, the element type of argument 1, not i64
declare i64 @llvm.vector.reduce.add.v4i32(<4 x i32>)
; CHECK: error: llvm.vector.interleave2.v8i8: argument 2 must be <4 x i8>, the result with 1/2 as many elements, not <8 x i8>
declare <8 x i8> @llvm.vector.interleave2.v8i8(<4 x i8>, <8 x i8>)
; CHECK: error: llvm.masked.gather.v2i8.v2p0: argument 1 must be <2 x ptr>, one pointer per element of the result, not <4 x ptr>
declare <2 x i8> @llvm.masked.gather.v2i8.v2p0(<4 x ptr>, <2 x i1>, <2 x i8>)
; CHECK: error: llvm.aarch64.neon.smull.v4i32: argument 2 must be <4 x i16>, the result with each element half as wide, not <4 x i32>
declare <4 x i32> @llvm.aarch64.neon.smull.v4i32(<4 x i16>, <4 x i32>)
; CHECK: error: llvm.aarch64.neon.sqxtn.v4i16: argument 1 must be <4 x i32>, the result with each integer twice as wide, not <4 x i16>
declare <4 x i16> @llvm.aarch64.neon.sqxtn.v4i16(<4 x i16>)
; CHECK: error: llvm.aarch64.sve.sdot.nxv4i32: argument 3 must be <vscale x 16 x i8>, the result with each element cut into 4, not <vscale x 8 x i16>
declare <vscale x 4 x i32> @llvm.aarch64.sve.sdot.nxv4i32(<vscale x 4 x i32>, <vscale x 16 x i8>, <vscale x 8 x i16>)
; CHECK: error: llvm.aarch64.sve.tbl.nxv4f32: argument 2 must be <vscale x 4 x i32>, the result with integer elements of the same width, not <vscale x 4 x float>
declare <vscale x 4 x float> @llvm.aarch64.sve.tbl.nxv4f32(<vscale x 4 x float>, <vscale x 4 x float>)

; CHECK: error: llvm.x86.ssse3.pshuf.b: result must be <1 x i64>, {{.*}} this signature is that of llvm.x86.ssse3.pshuf.b.128
declare <16 x i8> @llvm.x86.ssse3.pshuf.b(<16 x i8>, <16 x i8>)
; CHECK: error: llvm.x86.sse.max.ps: {{.*}} this signature is that of llvm.x86.sse2.max.pd
declare <2 x double> @llvm.x86.sse.max.ps(<2 x double>, <2 x double>)
