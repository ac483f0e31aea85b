; RUN: cat %inputs/compute.inc %s | sed 's/"cs", i32 6, i32 0/"cs", i32 6, i32 10/' \
; RUN:   | not %pack - -o %t.dxil 2>&1 | FileCheck %s

; The pass `strip` takes away the names by which matrices are known.
; RUN: cat %inputs/compute.inc %s | sed 's/"cs", i32 6, i32 0/"cs", i32 6, i32 10/' | opt -passes=strip \
; RUN:   | not %pack - -o %t.dxil 2>&1 | FileCheck %s --check-prefix=STRIPPED
; STRIPPED: each struct should be a matrix that the function's name mentions

%dx.types.LinAlgMatrixA = type { ptr }
%dx.types.LinAlgMatrixB = type { ptr }
%dx.types.LinAlgMatrixC = type { ptr }

define void @main() {
  %a = call %dx.types.LinAlgMatrixA @dx.op.linAlgFillMatrix.mA.i32(i32 -2147483636, i32 1)
; CHECK-NOT: %a =
; CHECK: these matrices must all be a wave's or all a group's {{.*}} %b =
  %b = call %dx.types.LinAlgMatrixB @dx.op.linAlgFillMatrix.mB.i32(i32 -2147483636, i32 1)
; CHECK: !dx.targetTypes does not describe this matrix {{.*}} %c =
  %c = call %dx.types.LinAlgMatrixC @dx.op.linAlgFillMatrix.mC.i32(i32 -2147483636, i32 1)
; CHECK: the uses or the shapes of these matrices do not fit together {{.*}} %turned =
  %turned = call %dx.types.LinAlgMatrixA @dx.op.linAlgCopyConvertMatrix.mA.mA(i32 -2147483635, %dx.types.LinAlgMatrixA %a, i1 true)
  ret void
}

declare %dx.types.LinAlgMatrixA @dx.op.linAlgFillMatrix.mA.i32(i32, i32)
declare %dx.types.LinAlgMatrixB @dx.op.linAlgFillMatrix.mB.i32(i32, i32)
declare %dx.types.LinAlgMatrixC @dx.op.linAlgFillMatrix.mC.i32(i32, i32)
declare %dx.types.LinAlgMatrixA @dx.op.linAlgCopyConvertMatrix.mA.mA(i32, %dx.types.LinAlgMatrixA, i1)

!dx.targetTypes = !{!0, !1, !2}
!0 = !{%dx.types.LinAlgMatrixA undef, i32 9, i32 4, i32 8, i32 0, i32 1}
!1 = !{%dx.types.LinAlgMatrixB undef, i32 9, i32 8, i32 4, i32 1, i32 0}
!2 = !{%dx.types.LinAlgMatrixC undef, i32 9, i32 8, i32 4, i32 1, null}
