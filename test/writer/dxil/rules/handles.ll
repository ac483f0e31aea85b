; RUN: not %pack %s -o %t.dxil 2>&1 | FileCheck %s

%dx.types.Handle = type { ptr }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }

; CHECK: in function 'helper': no function may take or return a resource or a handle
; CHECK: in function 'helper': only an entry point can use its signature
define void @helper(%dx.types.Handle %h) {
  call i32 @dx.op.coverage.i32(i32 91)
  ret void
}

; A resource is known by its name, whether or not the shader declares one like it.
; CHECK: in function 'take': no function may take or return a resource or a handle
%"class.RWTexture2D<float>" = type { float }
define void @take(%"class.RWTexture2D<float>" %texture) {
  ret void
}

define void @main() {
  %texture = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %sampler = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %comparer = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 1, i32 1, i1 false)
; CHECK: this operation cannot sample this type of component [Instr.SampleCompType]
  call %dx.types.ResRet.f32 @dx.op.sample.f32(i32 60, %dx.types.Handle %texture, %dx.types.Handle %sampler, float 0.0, float 0.0, float undef, float undef, i32 0, i32 0, i32 undef, float undef)
; CHECK: this operation does not suit its sampler
  call float @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle %texture, %dx.types.Handle %comparer, float 0.0, float 0.0, float undef, i1 true)
; CHECK: a size is read that this kind of resource lacks
  %sizes = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %texture, i32 0)
  %depth = extractvalue %dx.types.Dimensions %sizes, 2
; CHECK: this input is interpolated, and has no value at a vertex
  call float @dx.op.attributeAtVertex.f32(i32 137, i32 0, i32 0, i8 0, i8 0)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.ResRet.f32 @dx.op.sample.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float)
declare float @dx.op.calculateLOD.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, i1)
declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32)
declare float @dx.op.attributeAtVertex.f32(i32, i32, i32, i8, i8)
declare i32 @dx.op.coverage.i32(i32)

; CHECK: the resource at t0 in space 0 cannot have a number of samples
!dx.shaderModel = !{!0}
!dx.entryPoints = !{!1}
!0 = !{!"ps", i32 6, i32 5}
!1 = !{ptr @main, !"main", !{!{!2}, null, null}, !{!{!3}, null, null, !{!4, !5}}, null}
!2 = !{i32 0, !"UV", i8 9, i8 0, !{i32 0}, i8 2, i32 1, i8 2, i32 0, i8 0, null}
!3 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 2, i32 4, !{i32 0, i32 5}}
!4 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 1, i32 0, null}
!5 = !{i32 1, ptr undef, !"", i32 0, i32 1, i32 1, i32 1, null}
