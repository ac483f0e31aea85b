; RUN: not %pack %s -o %t.dxil 2>&1 | FileCheck %s

@big = addrspace(3) global [9000 x i32] undef

define void @main(i32 %parameter) {
  store i32 0, ptr addrspace(3) @big
  ret void
}

; CHECK: interface.ll: error: this shader can have no !dx.mine [Meta.Known]
; CHECK: this compute shader returns void and takes 0 parameters
; CHECK: the number of threads in a group is 2048, but must be from 0 to 1024
; CHECK: the size of the groupshared memory is 36000, but must be from 0 to 32768
; CHECK: the resource at u3 in space 0 cannot have a counter
; CHECK: the resources at u0 to u3 in space 0 and u3 in space 0 overlap [Sm.ResourceRangeOverlap]
!dx.mine = !{}
!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"cs", i32 6, i32 0}
!1 = !{ptr @main, !"main", null, !{null, !{!2, !3}, null, null}, !{i32 4, !{i32 64, i32 32, i32 1}}}
!2 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 4, i32 11, i1 false, i1 false, i1 false, null}
!3 = !{i32 1, ptr undef, !"", i32 0, i32 3, i32 1, i32 11, i1 false, i1 true, i1 false, null}
