; All refusals come in one run, and an earlier file is left whole.
; RUN: echo earlier > %t.bc
; RUN: sh -c 'strait write %s -o %t.bc; echo "status $?"' 2>&1 | FileCheck %s --implicit-check-not=error
; RUN: not opt -load-pass-plugin %writer -passes='strait-write<out=%t.bc>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=PLUGIN
; RUN: grep -x earlier %t.bc
; RUN: rm %t.bc
; RUN: not strait write %s -o %t.bc --format=14 2>&1 | FileCheck %s --check-prefix=V14 --implicit-check-not=error
; RUN: not test -e %t.bc

; CHECK: refusals.ll: error: in global 'chosen': format 3.7 cannot hold an ifunc; the oldest format that can is 5
; CHECK: error: in global 'outside': format 3.7 cannot hold an available_externally alias; no format can
; CHECK: error: in global 'signed': format 3.7 cannot hold the constant 'ptrauth'; no format can
; CHECK: error: in global 'weak': format 3.7 cannot hold an extern_weak dllimport; the oldest format that can is 14
; CHECK: error: in function 'resolver': format 3.7 cannot hold the attribute 'null_pointer_is_valid'; the oldest format that can is 7
; CHECK: error: in function 'resolver': format 3.7 cannot hold the calling convention 'cc 21'; no format can
; CHECK: brain.c:3:7: error: in function 'brain': format 3.7 cannot hold the type 'bfloat'; the oldest format that can is 14
; CHECK: brain.c:4:2: error: in function 'brain': format 3.7 cannot hold the intrinsic 'llvm.set.rounding'; the oldest format that can is 14
; CHECK: brain.c:5:2: error: in function 'brain': format 3.7 cannot hold the operand bundle 'kcfi'; no format can
; CHECK: error: in function 'rest': format 3.7 cannot hold an alloca's address space; the oldest format that can is 5
; CHECK: error: in function 'rest': format 3.7 cannot hold an under-aligned atomic access; the oldest format that can is 14
; CHECK: error: in function 'rest': format 3.7 cannot hold the attribute 'swiftself'; the oldest format that can is 5
; CHECK: error: in function 'rest': format 3.7 cannot hold the data layout of the type 'ptr addrspace(7)'; the oldest format that can is 7
; CHECK: error: in function 'rest': format 3.7 cannot hold the type 'target("spirv.Event")'; no format can
; CHECK: status 1

; PLUGIN: error: strait-write: nothing was written
; PLUGIN-COUNT-14: cannot hold

; V14-COUNT-5: error: {{.*}} no format can

target datalayout = "e-p7:128:128:128:32-A5"

@signed = global ptr ptrauth (ptr @brain, i32 0)
@copy = available_externally global i8 0
@outside = available_externally alias i8, ptr @copy
@weak = extern_weak dllimport global i8
@chosen = ifunc void (), ptr @resolver

define preserve_nonecc ptr @resolver() null_pointer_is_valid {
  ret ptr null
}

define void @brain(ptr %p) !dbg !3 {
  store bfloat 1.0, ptr %p, !dbg !DILocation(line: 3, column: 7, scope: !3)
  call void @llvm.set.rounding(i32 0), !dbg !DILocation(line: 4, column: 2, scope: !3)
  call void %p() [ "kcfi"(i32 1) ], !dbg !DILocation(line: 5, column: 2, scope: !3)
  ret void
}

define void @rest(ptr swiftself %p) {
  %a = alloca i32, addrspace(5)
  %b = atomicrmw add ptr %p, i32 1 monotonic, align 1
  %c = load ptr addrspace(7), ptr %p
  %d = load target("spirv.Event"), ptr %p
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "brain.c", directory: ".")
!3 = distinct !DISubprogram(name: "brain", file: !2, line: 2, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
