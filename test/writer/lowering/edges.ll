; A result that a phi needs at another type is cast on an edge of its own.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

declare i32 @personality(...)
declare ptr @make()

; CHECK: %a = invoke
; CHECK-NEXT: to label %[[A:[0-9]+]] unwind
; CHECK: %b = invoke
; CHECK-NEXT: to label %[[B:[0-9]+]] unwind
; CHECK: phi {{.*}} [ %a, %[[A]] ], [ null, %entry ], [ %b, %[[B]] ]
; CHECK-NEXT: phi i32 [ 2, %[[B]] ], [ 1, %[[A]] ], [ 0, %entry ]
define ptr @join(i32 %n, ptr %p) personality ptr @personality {
entry:
  switch i32 %n, label %join [ i32 1, label %first
                               i32 2, label %second ]
first:
  atomicrmw fmax ptr %p, float 1.0 monotonic ; Its loop splits the block.
  %a = invoke ptr @make() to label %join unwind label %pad
second:
  %b = invoke ptr @make() to label %join unwind label %pad
join:
  %made = phi ptr [ %a, %first ], [ null, %entry ], [ %b, %second ]
  %which = phi i32 [ 2, %second ], [ 1, %first ], [ 0, %entry ]
  ret ptr %made
pad:
  landingpad { ptr, i32 } cleanup
  unreachable
}
