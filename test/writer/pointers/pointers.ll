; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll
; RUN: FileCheck %s --check-prefix=TYPED < %t.14.ll

target datalayout = "e-i64:64-i128:128"

; CHECK-DAG: %node = type { %node*, double* }
%node = type { ptr, ptr }
; An old back end would align i128 to 8 bytes.
; CHECK-DAG: %wide = type { i8, [15 x i8], i128, i16, [14 x i8] }
%wide = type { i8, i128, i16 }
%big = type { [4 x i64] }

; CHECK: @wide = global %wide { i8 1, [15 x i8] zeroinitializer, i128 -2, i16 3, [14 x i8] zeroinitializer }
@wide = global %wide { i8 1, i128 -2, i16 3 }
; CHECK: @field = global i16* getelementptr inbounds (%wide, %wide* @wide, i32 0, i32 3)
@field = global ptr getelementptr (%wide, ptr @wide, i32 0, i32 2)
; CHECK: @itself = global i8* bitcast (i8** @itself to i8*)
@itself = global ptr @itself

; CHECK-LABEL: define double @last(%node* %list)
; CHECK-NOT: bitcast
; CHECK: %at = phi %node*
; CHECK-NOT: bitcast
; CHECK: ret double
define double @last(ptr %list) {
entry:
  br label %loop
loop:
  %at = phi ptr [ %list, %entry ], [ %next, %loop ]
  %data = getelementptr %node, ptr %at, i32 0, i32 1
  %next = load ptr, ptr %at
  %end = icmp eq ptr %next, null
  br i1 %end, label %done, label %loop
done:
  %p = load ptr, ptr %data
  %v = load double, ptr %p
  ret double %v
}

; CHECK-LABEL: define i16* @choose(i1 %c, i16* %a, i16* %b)
; CHECK-NOT: bitcast
define ptr @choose(i1 %c, ptr %a, ptr %b) {
  %p = select i1 %c, ptr %a, ptr %b
  ret ptr %p
}

; CHECK-LABEL: define { i16*, i1 } @through_calls(i16* %a, i16* (i16*)* %f)
; CHECK-NOT: bitcast
define { ptr, i1 } @through_calls(ptr %a, ptr %f) {
  %p = call ptr @choose(i1 true, ptr %a, ptr null)
  %q = call ptr %f(ptr %p)
  store i16 1, ptr %p
  store i16 1, ptr %q
  %pair = insertvalue { ptr, i1 } poison, ptr %p, 0
  ret { ptr, i1 } %pair
}

; One cast serves both branches, and the accesses keep what they had.
; CHECK-LABEL: define void @conflict(i32* %p, i1 %c)
; CHECK-NEXT: [[F:%.*]] = bitcast i32* %p to float*
; CHECK-NOT: bitcast
; CHECK: store volatile float 1.0{{.*}}, float* [[F]], align 1, !nontemporal
; CHECK-NOT: bitcast
; CHECK: getelementptr inbounds float, float* [[F]], i64 -3
define void @conflict(ptr %p, i1 %c) {
  store i32 0, ptr %p
  br i1 %c, label %a, label %b
a:
  store volatile float 1.0, ptr %p, align 1, !nontemporal !{i32 1}
  ret void
b:
  %q = getelementptr inbounds i8, ptr %p, i64 -12
  store float 2.0, ptr %q
  ret void
}

; CHECK-LABEL: define i16 @padded(%wide* %p)
; CHECK-NEXT: getelementptr %wide, %wide* %p, i64 1, i32 2
; CHECK: extractvalue %wide %whole, 3
define i16 @padded(ptr %p) {
  %q = getelementptr %wide, ptr %p, i64 1, i32 1
  %whole = load %wide, ptr %p
  %v = extractvalue %wide %whole, 2
  ret i16 %v
}

; CHECK-LABEL: declare void @by_value(%big* sret, %big* byval align 8, ...)
; TYPED-LABEL: declare void @by_value(%big* sret(%big), %big* byval(%big) align 8, ...)
declare void @by_value(ptr sret(%big), ptr byval(%big) align 8, ...)

; CHECK-LABEL: define void @demands(
; CHECK: call void (%big*, %big*, ...) @by_value(%big* sret {{.*}}, %node* byval
; CHECK: call void bitcast ({{.*}} @by_value to void (i64*)*)(i64* %p)
; CHECK: call void asm "incl $0", "=*m"(i32* %
; TYPED: call void asm "incl $0", "=*m"(i32* elementtype(i32) %
define void @demands(ptr %p) {
  store i64 0, ptr %p
  call void (ptr, ptr, ...) @by_value(ptr sret(%big) %p, ptr byval(%big) align 8 %p, ptr byval(%node) %p)
  call void @by_value(ptr %p)
  call void asm "incl $0", "=*m"(ptr elementtype(i32) %p)
  ret void
}

; Uses come before definitions here.
; CHECK-LABEL: define i32 @backwards(
; CHECK: %sum = add i32 %late, 1
; CHECK: store i32 %sum, i32* %
define i32 @backwards(i64 %address) {
  br label %first
second:
  %sum = add i32 %late, 1
  %deref = load ptr, ptr %p
  %element = getelementptr i8, ptr %deref, i32 6
  store i32 %sum, ptr %element
  store i32 %sum, ptr %p
  ret i32 %late
first:
  %p = inttoptr i64 %address to ptr
  %late = load i32, ptr %p
  br label %second
}

; CHECK-LABEL: define i8* @tail(
; CHECK-NEXT: musttail call i8* @malloc
define ptr @tail(i64 %n) {
  %p = musttail call ptr @malloc(i64 %n)
  ret ptr %p
}
declare ptr @malloc(i64)

declare ptr @gives_pair()

define void @uses_both() {
  %first = call ptr @tail_calls()
  store i16 0, ptr %first
  %pair = call ptr @gives_pair()
  store { i16, i8 } zeroinitializer, ptr %pair
  ret void
}

; Only a bitcast may follow a musttail call, although indices would do.
; CHECK-LABEL: @tail_calls(
; CHECK: musttail call { i16, i8 }* @gives_pair()
; CHECK-NEXT: bitcast
define ptr @tail_calls() {
  %pair = musttail call ptr @gives_pair()
  ret ptr %pair
}
