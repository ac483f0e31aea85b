target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }

declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare i32 @dx.op.threadId.i32(i32, i32)
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8)

!dx.shaderModel = !{!100}
!dx.entryPoints = !{!101}

; Raw buffers at u0 to u7.
!100 = !{!"cs", i32 6, i32 0}
!101 = !{ptr @main, !"main", null, !{null, !{!102}, null, null}, !{i32 4, !{i32 4, i32 1, i32 1}}}
!102 = !{i32 0, ptr undef, !"", i32 0, i32 0, i32 8, i32 11, i1 false, i1 false, i1 false, null}
