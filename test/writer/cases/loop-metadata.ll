; https://github.com/llvm/llvm-project/issues/134575
; The DXIL validator rejects llvm.loop.mustprogress; the unroll hint beside it must survive.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: br i1 %more, label %body, label %done, !llvm.loop
; CHECK: !{!"llvm.loop.unroll.disable"}
define void @spin(i32 %n) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %body, label %done, !llvm.loop !0
done:
  ret void
}
!0 = distinct !{!0, !1, !2}
!1 = !{!"llvm.loop.mustprogress"}
!2 = !{!"llvm.loop.unroll.disable"}
