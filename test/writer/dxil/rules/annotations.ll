; RUN: %pack %s -o %t.dxil
; DEFINE: %{refuses} = not %pack - -o %t.dxil 2>&1 | FileCheck %s --check-prefix

; RUN: sed 's/^!11 = !{i32 6,/!11 = !{i32 14,/' %s | %{refuses} TAG
; TAG: tag 14 is unknown [Meta.WellFormed]
; RUN: sed 's/!"count"/i32 0/' %s | %{refuses} NAME
; NAME: field 1 should be a string
; RUN: sed 's/!{i32 36, !11, /!{i32 36, /' %s | %{refuses} FIELDS
; FIELDS: there should be 3 fields
; RUN: sed 's/!{!20, !20}/!{!20}/' %s | %{refuses} PARAMETERS
; PARAMETERS: there should be 2 fields
; RUN: sed 's/i32 13107/i32 4/' %s | %{refuses} ACCESS
; ACCESS: this kind of access is unknown
; RUN: sed 's/!"lib", i32 6, i32 6/!"lib", i32 6, i32 5/' %s | %{refuses} MODEL
; MODEL: !dx.dxrPayloadAnnotations needs shader model 6.6

; The count may lie in the padding of the array's first element, but not in an element.
; RUN: sed 's/!"count", i32 3, i32 4/!"count", i32 3, i32 16/' %s | %{refuses} OVERLAP
; OVERLAP: field 1 of %Constants overlaps another [Sm.CBufferOffsetOverlap]
; RUN: sed 's/!{i32 36, /!{i32 35, /' %s | %{refuses} SIZE
; SIZE: field 1 of %Constants lies past the end of its struct [Sm.CBufferElementOverflow]
; RUN: sed 's/!"items", i32 3, i32 0/!"items", i32 3, i32 8/' %s | %{refuses} ROW
; ROW: field 1 of %Constants is an array that does not start a row of 16 bytes

; A pass may change the parameters of an internal function, whose annotation then goes.
; RUN: sed 's/^!21 = .*/!21 = !{!20}/' %s | %pack - -o - | %dis | FileCheck %s --check-prefix=STALE
; STALE: = !{i32 1, void (i32)* @exported, !{{[0-9]+}}}

%Constants = type { i32, [3 x %Item] }
%Item = type { float }

@constants = external constant %Constants

define void @exported(i32 %x) {
  %all = load %Constants, ptr @constants
  call %dx.types.Handle @dx.op.createHandleForLib.Constants(i32 160, %Constants %all)
  call void @inner(i32 %x)
  ret void
}

define internal void @inner(i32 %x) {
  ret void
}

%dx.types.Handle = type { ptr }
declare %dx.types.Handle @dx.op.createHandleForLib.Constants(i32, %Constants)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!dx.typeAnnotations = !{!3, !4}
!dx.dxrPayloadAnnotations = !{!5}

!0 = !{!"lib", i32 6, i32 6}
!1 = !{null, !"", null, !{null, null, !{!2}, null}, null}
!2 = !{i32 0, ptr @constants, !"constants", i32 0, i32 0, i32 1, i32 36, null}
!3 = !{i32 0, %Constants undef, !10, %Item undef, !{i32 4, !{i32 3, i32 0, i32 7, i32 9}}}
!4 = !{i32 1, ptr @exported, !{!20, !20}, ptr @inner, !21}
!5 = !{i32 0, %Item undef, !{!{i32 0, i32 13107}}}
!10 = !{i32 36, !11, !12}
!11 = !{i32 6, !"count", i32 3, i32 4, i32 7, i32 5}
!12 = !{i32 6, !"items", i32 3, i32 0}
!20 = !{i32 0, !{}, !{}}
!21 = !{!20, !22}
!22 = !{i32 1, !{}, !{}}
