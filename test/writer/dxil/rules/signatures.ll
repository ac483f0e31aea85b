; RUN: not %pack %s -o %t.dxil 2>&1 | FileCheck %s

declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)

define void @main() {
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 0.0)
  ret void
}

; CHECK: SV_IsFrontFace and A are in the wrong order in their register
; CHECK: B and SV_ViewportArrayIndex put a system value into the registers of an array
; CHECK: SV_ClipDistance spreads the clip and cull distances over more than 2 registers
; CHECK: SV_Position must be noperspective centroid for a conservative depth
; CHECK: a wave size is one number in shader models 6.6 and 6.7
!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ps", i32 6, i32 0}
!1 = !{ptr @main, !"main", !{!{!2, !3, !4, !5, !6, !7}, !{!8}, null}, null, !{i32 11, !{i32 0}}}
!2 = !{i32 0, !"SV_IsFrontFace", i8 5, i8 13, !{i32 0}, i8 1, i32 1, i8 1, i32 0, i8 0, null}
!3 = !{i32 1, !"A", i8 5, i8 0, !{i32 0}, i8 1, i32 1, i8 1, i32 0, i8 1, null}
!4 = !{i32 2, !"B", i8 5, i8 0, !{i32 0, i32 1}, i8 1, i32 2, i8 1, i32 1, i8 0, null}
!5 = !{i32 3, !"SV_ViewportArrayIndex", i8 5, i8 5, !{i32 0}, i8 1, i32 1, i8 1, i32 2, i8 1, null}
!6 = !{i32 4, !"SV_ClipDistance", i8 9, i8 6, !{i32 0, i32 1, i32 2}, i8 2, i32 3, i8 1, i32 3, i8 0, null}
!7 = !{i32 5, !"SV_Position", i8 9, i8 3, !{i32 0}, i8 4, i32 1, i8 4, i32 6, i8 0, null}
!8 = !{i32 0, !"SV_DepthLessEqual", i8 9, i8 18, !{i32 0}, i8 0, i32 1, i8 1, i32 -1, i8 -1, null}
