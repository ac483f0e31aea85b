; A library passes an array as a matrix by casting the pointer. LLVM must see both alike.
; RUN: %pack %s -o %t.dxil
; RUN: strait dxil opt %t.dxil -o - %O2 | %dis | FileCheck %s

target datalayout = "e-p:32:32-v96:32"

%class.matrix.float.2.3 = type { [2 x <3 x float>] }
%class.matrix.bool.2.2 = type { [2 x <2 x i1>] }

declare void @fill(ptr)

; CHECK-LABEL: define float @last(
; CHECK: bitcast [6 x float]* %numbers to %class.matrix.float.2.3*
; CHECK: getelementptr inbounds [6 x float], [6 x float]* %numbers, i32 0, i32 5
define float @last(%class.matrix.float.2.3 %matrix) {
  %numbers = alloca [6 x float]
  store %class.matrix.float.2.3 %matrix, ptr %numbers
  call void @fill(ptr %numbers)
  %slot = getelementptr [6 x float], ptr %numbers, i32 0, i32 5
  %value = load float, ptr %slot
  ret float %value
}

; To LLVM this variable has two bytes, and the load would be undefined.
; CHECK-LABEL: define i32 @bools(
; CHECK: load <4 x i32>
; CHECK-NOT: {{optnone|noinline|strait}}
define i32 @bools(%class.matrix.bool.2.2 %matrix) {
  %local = alloca %class.matrix.bool.2.2
  store %class.matrix.bool.2.2 %matrix, ptr %local
  %words = load <4 x i32>, ptr %local
  %word = extractelement <4 x i32> %words, i32 3
  ret i32 %word
}

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"lib", i32 6, i32 3}
!1 = !{null, !"", null, null, null}
