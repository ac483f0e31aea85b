; A pixel shader from a bare module: its parts, and what may not move in it.
; RUN: %pack %s -o %t.dxil
; RUN: %valid %t.dxil
; RUN: strait dxil info %t.dxil | FileCheck %s --check-prefix=INFO
; INFO:      entry: main (pixel)
; INFO-NEXT:   input     UV[0] at 0.xy
; INFO-NEXT:   output    SV_Target[0] at 0.x

; One element: a float in register 0, whose mask is 3 and of which both parts are read.
; RUN: %edit %t.dxil - ISG1 | FileCheck %s --check-prefix=INPUT
; INPUT: 1 8 0 40 0 0 3 0 771 0 22101

; RUN: strait dxil opt %t.dxil -o - %O2 | %dis | FileCheck %s

%dx.types.Handle = type { ptr }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }

; Derivatives and samples do not sink into the branch that uses them. A precise
; operation stays precise when it is hoisted, and opcodes are never merged.
define void @main() {
; CHECK:     call float @dx.op.unary.f32(i32 83,
; CHECK:     call %dx.types.ResRet.f32 @dx.op.sample.f32(
; CHECK:     br i1
; CHECK-DAG: call float @dx.op.binary.f32(i32 35, {{.*}}, !dx.precise
; CHECK-DAG: call float @dx.op.binary.f32(i32 36,
entry:
  %texture = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %sampler = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %u = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %v = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 undef)
  %slope = call float @dx.op.unary.f32(i32 83, float %u)
  %texel = call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %texture, %dx.types.Handle %sampler, float %u, float %v, float undef, float undef, i32 0, i32 0, i32 undef, float undef)
  %left = fcmp olt float %u, 0.5
  br i1 %left, label %then, label %else
then:
  %red = extractvalue %dx.types.ResRet.f32 %texel, 0
  %loose = call float @dx.op.binary.f32(i32 35, float %slope, float %red)
  %exact = call float @dx.op.binary.f32(i32 35, float %slope, float %red), !dx.precise !{i32 1}
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %loose)
  br label %done
else:
  %least = call float @dx.op.binary.f32(i32 36, float %u, float %v)
  br label %done
done:
  %result = phi float [ %exact, %then ], [ %least, %else ]
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %result)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32)
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float)
declare float @dx.op.unary.f32(i32, float)
declare float @dx.op.binary.f32(i32, float, float)
declare %dx.types.ResRet.f32 @dx.op.sample.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float)

!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}

!0 = !{!"ps", i32 6, i32 5}
!1 = !{ptr @main, !"main", !{!{!2}, !{!3}, null}, !{!{!4}, null, null, !{!5}}, null}
!2 = !{i32 0, !"UV", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 2, i32 0, i8 0, null}
!3 = !{i32 0, !"SV_Target", i8 9, i8 16, !{i32 0}, i8 0, i32 1, i8 1, i32 0, i8 0, null}
!4 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 2, i32 0, !{i32 0, i32 9}}
!5 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 0, null}
