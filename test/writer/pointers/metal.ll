; RUN: strait write %s --format=5 -o - | %tools/llvm-5/bin/opt -S | FileCheck %s

target triple = "air64-apple-macosx13.0.0"

; CHECK: define void @kernel(<4 x half> addrspace(1)* %unused, i32 addrspace(1)* %counts, float addrspace(2)* %scale)
define void @kernel(ptr addrspace(1) %unused, ptr addrspace(1) %counts, ptr addrspace(2) %scale) {
  %s = load float, ptr addrspace(2) %scale
  call i32 @air.atomic.global.add.s.i32(ptr addrspace(1) %counts, i32 1, i32 0, i32 2, i1 true)
  ret void
}

; CHECK: declare i32 @air.atomic.global.add.s.i32(i32 addrspace(1)*, i32,
declare i32 @air.atomic.global.add.s.i32(ptr addrspace(1), i32, i32, i32, i1)
; CHECK: declare void @air.simdgroup_matrix_8x8_store.v64f32.p3f32(<64 x float>, float addrspace(3)*)
declare void @air.simdgroup_matrix_8x8_store.v64f32.p3f32(<64 x float>, ptr addrspace(3))

; CHECK: = !{void (<4 x half> addrspace(1)*, i32 addrspace(1)*, float addrspace(2)*)* @kernel,
!air.kernel = !{!0}
!0 = !{ptr @kernel, !{}, !{!1}}
!1 = !{i32 0, !"air.buffer", !"air.arg_type_name", !"half4", !"air.arg_name", !"unused"}
