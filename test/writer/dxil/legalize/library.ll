; RUN: %pack %s -o - | %dis | FileCheck %s

%Pair = type { float, i32 }

; A returned pointer gets one type, and no cast to another size.
; CHECK-LABEL: define void @returned(
; CHECK:       call %Pair* @find()
; CHECK-NOT:   bitcast
; CHECK:       ret void
define void @returned() {
  %pair = call ptr @find()
  store float 1.0, ptr %pair
  %second = getelementptr %Pair, ptr %pair, i32 0, i32 1
  store i32 2, ptr %second
  ret void
}

; The validator allows this mark only one value.
; CHECK: getelementptr {{.*}}, !dx.nonuniform [[MARK:![0-9]+]]
; CHECK: [[MARK]] = !{i32 1}
define void @marked(i32 %index) {
  %words = alloca [4 x i32]
  %word = getelementptr [4 x i32], ptr %words, i32 0, i32 %index, !dx.nonuniform !{}
  store i32 1, ptr %word
  ret void
}

declare ptr @find()

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"lib", i32 6, i32 3}
!1 = !{null, !"", null, null, null}
