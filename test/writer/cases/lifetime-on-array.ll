; https://github.com/llvm/llvm-project/issues/147395
; Lifetime markers need a size operand and an i8* pointer; an array alloca was passed uncast.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: [[P:%.*]] = bitcast [6 x i16]* %tmp to i8*
; CHECK-NEXT: call void @llvm.lifetime.start(i64 12, i8* [[P]])
; CHECK: call void @llvm.lifetime.end(i64 12, i8* [[P]])
define i16 @pick(i32 %k) {
  %tmp = alloca [6 x i16]
  call void @llvm.lifetime.start.p0(ptr %tmp)
  %slot = getelementptr [6 x i16], ptr %tmp, i32 0, i32 %k
  store i16 7, ptr %slot
  %v = load i16, ptr %slot
  call void @llvm.lifetime.end.p0(ptr %tmp)
  ret i16 %v
}
