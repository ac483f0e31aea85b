; RUN: verify.py %s %t
; RUN: FileCheck %s --check-prefixes=CHECK,V3 < %t.3.7.ll
; RUN: FileCheck %s --check-prefixes=CHECK,V5 < %t.5.ll
; RUN: FileCheck %s --check-prefixes=CHECK,V14 < %t.14.ll

; V5: source_filename = "module.c"
; V3: target datalayout = "e-m:e-p1:32:32:32-i64:64-S128"
; V5: target datalayout = "e-m:e-p1:32:32:32-i64:64-ni:9-S128"
; V14: target datalayout = "e-m:e-p1:32:32:32{{.*}}-Fn32-G0-i64:64-ni:9-S128"
; CHECK: module asm "nop"
source_filename = "module.c"
target datalayout = "e-m:e-p1:32:32:32:32-Fn32-G0-i64:64-ni:9-S128"
module asm "nop"

; CHECK: $group = comdat largest
$group = comdat largest

; CHECK: @a = weak_odr hidden thread_local(initialexec) unnamed_addr addrspace(1) externally_initialized global i32 -5, section "data", comdat($group), align 64
@a = weak_odr hidden thread_local(initialexec) unnamed_addr addrspace(1) externally_initialized global i32 -5, section "data", comdat($group), align 64
; V3: @b = common global i8 0
; V5: @b = common local_unnamed_addr global i8 0
; V14: @b = common dso_local local_unnamed_addr global i8 0
@b = common dso_local local_unnamed_addr global i8 0
$key = comdat any
; V3: @key = internal global i8 0, comdat
; V14: @key = private global i8 0, comdat
@key = private global i8 0, comdat
; CHECK: @"odd \22name\FF" = external dllimport constant i1
@"odd \22name\FF" = external dllimport constant i1
; CHECK: @text = private constant { [3 x i8], [2 x i8] } { [3 x i8] c"\FFa\00", [2 x i8] c"\00b" }
@text = private constant { [3 x i8], [2 x i8] } { [3 x i8] c"\FFa\00", [2 x i8] c"\00b" }
; CHECK: @halves = global [2 x half] [half 0xH3C00, half 0xHFC00]
@halves = global [2 x half] [half 1.0, half 0xHFC00]
; CHECK: <{ x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000014000000000000002, ppc_fp128 0xM3FF00000000000003C90000000000000, double -0.000000e+00, i128 -170141183460469231731687303715884105728, i65 -1, i1 true }>
@numbers = global <{ x86_fp80, fp128, ppc_fp128, double, i128, i65, i1 }> <{ x86_fp80 0xK4000C90FDAA22168C235, fp128 0xL00000000000000014000000000000002, ppc_fp128 0xM3FF00000000000003C90000000000000, double -0.0, i128 -170141183460469231731687303715884105728, i65 -1, i1 true }>
; CHECK: @splat = global <2 x i64> <i64 -1, i64 -1>
@splat = global <2 x i64> splat (i64 -1)
; V3: @poison = global { i8, float } { i8 1, float undef }
; V14: @poison = global { i8, float } { i8 1, float poison }
@poison = global { i8, float } { i8 1, float poison }
; CHECK: @relative = constant i32 trunc (i64 sub (i64 ptrtoint (void ()* {{.*}}@start to i64), i64 ptrtoint (i32* @relative to i64)) to i32)
@relative = constant i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @start to i64), i64 ptrtoint (ptr @relative to i64)) to i32)
; CHECK: @llvm.global_ctors = appending global [1 x { i32, void ()*, i8* }] [{ i32, void ()*, i8* } { i32 1, void ()* @start, i8* bitcast
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr @splat }]
; CHECK: @llvm.used = appending global [2 x i8*]
@llvm.used = appending global [2 x ptr] [ptr @halves, ptr @text], section "llvm.metadata"
; CHECK: @other = weak alias half, getelementptr inbounds ([2 x half], [2 x half]* @halves, i64 0, i64 1)
@other = weak alias half, getelementptr inbounds (i8, ptr @halves, i64 2)

; CHECK: define internal fastcc void @start() #[[START:[0-9]+]] section "init" align 32 gc "shadow-stack" prefix i32 1 prologue i8 -112
define internal fastcc void @start() uwtable(sync) memory(argmem: read) "frame-pointer"="all" "key"="value" section "init" align 32 gc "shadow-stack" prefix i32 1 prologue i8 144 {
  ret void
}

; V3: declare noalias nonnull i8* @hints(i8* nocapture dereferenceable(8), i8*, i8 signext)
; V14: declare noalias noundef nonnull i8* @hints(i8* nocapture writeonly dereferenceable(8), i8*, i8 signext)
declare noalias noundef nonnull ptr @hints(ptr captures(none) writeonly dereferenceable(8) initializes((0, 4)), ptr captures(address), i8 signext range(i8 0, 2))

; V3: attributes #[[START]] = { argmemonly readonly uwtable "key"="value" "no-frame-pointer-elim"="true"
; V14: attributes #[[START]] = { argmemonly readonly uwtable "frame-pointer"="all" "key"="value" }

; V3-DAG: !{i32 1, !"PIC Level", i32 2}
; V3-DAG: !{i32 2, !"Dwarf Version", i32 4}
; V3-DAG: !{i32 6, !"Linker Options", !
; V5-DAG: !{i32 7, !"PIC Level", i32 2}
; V14-DAG: !{i32 7, !"Dwarf Version", i32 5}
; CHECK-DAG: distinct !{![[#]], null, !"", i8* @b, i64 5000000000}
!llvm.module.flags = !{!0, !1}
!llvm.linker.options = !{!2}
!mine = !{!3}
!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 7, !"Dwarf Version", i32 5}
!2 = !{!"-lm"}
!3 = distinct !{!3, null, !"", ptr @b, i64 5000000000}
