; https://github.com/llvm/llvm-project/issues/165051
; An llvm.assume reached the writer and crashed it; operand bundles have no 3.7 form.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: call void @llvm.assume(i1 %small)
; CHECK-NEXT: load i32, i32* %p
define i32 @get(ptr %p, i32 %n) {
  %small = icmp ult i32 %n, 9
  call void @llvm.assume(i1 %small)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16) ]
  %v = load i32, ptr %p
  ret i32 %v
}
