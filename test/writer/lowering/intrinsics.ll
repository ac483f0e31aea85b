; RUN: verify.py %s %t
; RUN: FileCheck %s --check-prefixes=CHECK,V3 < %t.3.7.ll
; RUN: FileCheck %s --check-prefixes=CHECK,V14 < %t.14.ll

; Readers mend wrong suffixes, so these are taken from the file itself.
; RUN: strait-records 3.7 %t.3.7.bc | FileCheck %s --check-prefix=NAMES3
; RUN: strait-records 7 %t.7.bc | FileCheck %s --check-prefix=NAMES7
; NAMES3-DAG: llvm.lifetime.start{{$}}
; NAMES3-DAG: llvm.masked.load.v4f32{{$}}
; NAMES7-DAG: llvm.lifetime.start.p0i8{{$}}
; NAMES7-DAG: llvm.masked.load.v4f32.p0v4f32{{$}}
; NAMES7-DAG: llvm.memcpy.p0i8.p1i8.i64{{$}}
; NAMES7-DAG: llvm.powi.f32{{$}}
; NAMES7-DAG: llvm.va_start{{$}}

@local = thread_local global i32 0

; CHECK-LABEL: @changed(
; V3: call void @llvm.memcpy.p0i8.p1i8.i64(i8* %p, i8 addrspace(1)* %q, i64 %n, i32 4, i1 true)
; V14: call void @llvm.memcpy.p0i8.p1i8.i64(i8* align 8 %p, i8 addrspace(1)* align 4 %q, i64 %n, i1 true)
; V3: call void @llvm.memset.p0i8.i64(i8* %p, i8 0, i64 %n, i32 1, i1 false)
; CHECK: call void @llvm.lifetime.start{{.*}}(i64 -1, i8*
; CHECK: call <4 x float> @llvm.masked.load.v4f32{{.*}}(<4 x float>* %v, i32 16, <4 x i1> %m,
; V3: call i64 @llvm.objectsize.i64.p0i8(i8* %p, i1 true)
; CHECK: store i32 1, i32* @local
; CHECK: call void @llvm.x86.sse2.clflush(i8* %p)
define void @changed(ptr %p, ptr addrspace(1) %q, i64 %n, ptr %v, <4 x i1> %m, ...) {
  call void @llvm.memcpy(ptr align 8 %p, ptr addrspace(1) align 4 %q, i64 %n, i1 true)
  call void @llvm.memset(ptr %p, i8 0, i64 %n, i1 false)
  %array = alloca i32, i64 %n
  call void @llvm.lifetime.start(ptr %array)
  call <4 x float> @llvm.masked.load(ptr align 16 %v, <4 x i1> %m, <4 x float> poison)
  call i64 @llvm.objectsize(ptr %p, i1 true, i1 false, i1 false)
  %own = call ptr @llvm.threadlocal.address(ptr @local)
  store i32 1, ptr %own
  call void @llvm.va_start(ptr %p)
  call float @llvm.powi(float 2.0, i32 3)
  call void @llvm.x86.sse2.clflush(ptr %p)
  ret void
}

; A scope means nothing without its declaration.
; CHECK-LABEL: @scopes(
; V3-NEXT: load i32, i32* %p, align 4{{$}}
; V14-NEXT: call void @llvm.experimental.noalias.scope.decl
; V14-NEXT: load i32, i32* %p, align 4, !alias.scope
define i32 @scopes(ptr %p) {
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %p, !alias.scope !0
  ret i32 %v
}

; CHECK-LABEL: @frozen(
; V3-NEXT: [[SLOT:%.*]] = alloca i8
; V3-NEXT: [[WIDE:%.*]] = zext i1 %unsure to i8
; V3-NEXT: store volatile i8 [[WIDE]], i8* [[SLOT]]
; V3-NEXT: [[BACK:%.*]] = load volatile i8, i8* [[SLOT]]
; V3-NEXT: %b = trunc i8 [[BACK]] to i1
; V3-NEXT: and i1 %sure, %b
; V14-NEXT: freeze i1 %sure
define i1 @frozen(i1 noundef %sure, i1 %unsure) {
  %a = freeze i1 %sure
  %b = freeze i1 %unsure
  %c = and i1 %a, %b
  ret i1 %c
}

; Hints that old releases take in fewer places, or only smaller.
; CHECK-LABEL: @promises(
; V3-SAME: align 536870912 %p
; CHECK-NEXT: inttoptr i64 %n to i8*{{$}}
define void @promises(ptr align 1073741824 %p, i64 %n) {
  %q = inttoptr i64 %n to ptr, !dereferenceable !{i64 4}
  ret void
}

; CHECK-LABEL: @weights(
; CHECK: !{!"branch_weights", i32 2000, i32 1}
define void @weights(i1 %c) {
  br i1 %c, label %a, label %b, !prof !{!"branch_weights", !"expected", i32 2000, i32 1}
a:
  ret void
b:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
