; Statements survive stock opt, and win over what the uses say.
; RUN: opt -S %s -o %t.ll
; RUN: verify.py %t.ll %t
; RUN: FileCheck %s --implicit-check-not=strait. < %t.3.7.ll

; RUN: sed '/^!0/s/function/funtcion/' %s | not strait write - -o %t.bc 2>&1 | FileCheck %s --check-prefix=TYPO
; TYPO: error: operand 0 of !strait.types does not spell a type

; CHECK-DAG: %T = type { float }
; CHECK-DAG: %S = type { i32, i8* }
; CHECK-DAG: %texture = type opaque
%T = type { float }
%S = type { i32, ptr }

; CHECK: @g = global %T* null
@g = global ptr null

; CHECK: define i8* @f(%S %s, %T* %p, %texture addrspace(1)* %t)
define ptr @f(%S %s, ptr %p, ptr addrspace(1) %t) {
  %field = extractvalue %S %s, 1
  store i64 0, ptr %field
  store i64 0, ptr %p
  ret ptr %p
}

; A pass has changed this one since.
; CHECK: define void @stale(i16* %p)
define void @stale(ptr %p) {
  store i16 0, ptr %p
  ret void
}

; CHECK: = !{%T* undef, i8* undef, %T* bitcast (%T** @g to %T*)}
!uses = !{!3}
!strait.types = !{!0, !1, !6}
!strait.structs = !{!2}
!0 = !{ptr @f, !{!"function", !4, %S poison, !5, !{ptr addrspace(1) poison, !{!"opaque", !"texture"}}}}
!1 = !{ptr @g, !5}
!2 = !{%S poison, i32 poison, !4}
!3 = !{!{!"strait.typed", ptr undef, !5}, ptr undef, !{!"strait.typed", ptr @g, !5}}
!4 = !{ptr poison, i8 poison}
!5 = !{ptr poison, %T poison}
!6 = !{ptr @stale, !{!"function", null, i32 poison, !5}}
