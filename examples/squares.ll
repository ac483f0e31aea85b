; A compute shader from scratch: thread N stores N * N in word N of the buffer at u0.
;
;   strait write examples/squares.ll --format=dxil -o squares.dxil
;
; The shader flags, the versions and the parts of the container follow from this.

target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }

define void @main() {
  ; Class 1 is UAV. The resource has the ID 0, and its register is 0.
  %out = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %square = mul i32 %id, %id
  %offset = shl i32 %id, 2
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %out, i32 %offset, i32 undef,
                                   i32 %square, i32 undef, i32 undef, i32 undef, i8 1)
  ret void
}

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.threadId.i32(i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.shaderModel = !{!0}
!dx.resources = !{!1}
!dx.entryPoints = !{!3}

!0 = !{!"cs", i32 6, i32 0}
; SRVs, UAVs, constant buffers and samplers.
!1 = !{null, !{!2}, null, null}
; ID, symbol, name, space, register, count, kind (11 is a raw buffer), three flags, extras.
!2 = !{i32 0, ptr undef, !"Out", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}
; Function, name, signatures, resources, properties (tag 4 is the size of a group).
!3 = !{ptr @main, !"main", null, !1, !{i32 4, !{i32 64, i32 1, i32 1}}}
