; https://github.com/llvm/llvm-project/issues/140321
; A target extension type left in an unused declaration aborts the writer.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK-NOT: declare
; CHECK: define void @main()
; CHECK-NOT: declare
declare target("dx.TypedBuffer", float, 1, 0, 0) @llvm.dx.resource.handlefrombinding.tdx.TypedBuffer_f32_1_0_0t(i32, i32, i32, i32, ptr)
define void @main() {
  ret void
}
