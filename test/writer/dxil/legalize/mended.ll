; RUN: cat %inputs/compute.inc %s > %t.ll
; RUN: %pack %t.ll -o %t.dxil
; RUN: %valid %t.dxil
; RUN: %dis < %t.dxil | FileCheck %s
; RUN: dxil-run %t.ll > %t.before
; RUN: dxil-run %t.dxil | diff %t.before -

; Nothing here makes the device need 16-bit or 64-bit integers.
; RUN: strait dxil info %t.dxil | FileCheck %s --check-prefix=INFO
; INFO: features: none

@unused = addrspace(3) global [4 x i32] undef
@table = private constant [2 x [2 x float]] [[2 x float] [float 1.0, float -2.0], [2 x float] [float 3.0, float 4.0]]
; CHECK-NOT: @unused
; CHECK: @table = internal constant [4 x float]

define void @main() "frame-pointer"="all" {
entry:
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %odd = and i32 %id, 1
; The default that cannot happen does not become a second way out.
; CHECK: br i1
; CHECK-NOT: ret void
  switch i32 %odd, label %never [ i32 0, label %left
                                  i32 1, label %right ], !prof !{!"branch_weights", i32 1, i32 2, i32 3}
never:
  unreachable
left:
  %first = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 2, i1 false)
  br label %join
right:
  %second = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 5, i1 false)
  br label %join

; The lanes now ask for different descriptors at once.
; CHECK:      join:
; CHECK-NEXT: [[REGISTER:%.*]] = phi i32 [ 2, %left ], [ 5, %right ]
; CHECK-NEXT: call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 [[REGISTER]], i1 true)
join:
  %h = phi %dx.types.Handle [ %first, %left ], [ %second, %right ]

; CHECK: getelementptr inbounds [4 x float], [4 x float]* @table, i32 0, i32 %id
  %row = getelementptr [4 x i8], ptr @table, i32 %id
  %x = load float, ptr %row, !invariant.load !{}
; CHECK: call float @dx.op.unary.f32(i32 6,
; CHECK: fsub fast float -0.0
  %size = call float @llvm.fabs.f32(float %x)
  %minus = fneg fast float %size
  %signed = call float @llvm.copysign.f32(float %minus, float %x)
  %whole = fptosi float %signed to i16
; CHECK: call i32 @dx.op.binary.i32(i32 40,
  %wide = sext i16 %whole to i32
  %least = call i32 @llvm.umin.i32(i32 %wide, i32 100)

; A frozen value loses the flags that could make it poison.
; CHECK: %sum = add i32
  %sum = add nsw i32 %least, %id
  %frozen = freeze i32 %sum
; CHECK: select i1 true, i32 %sum, i32 0
  %value = select i1 true, i32 %frozen, i32 poison
; CHECK: i32 %value, i32 0, i32 undef, i32 undef, i8 3)
  tail call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %h, i32 %id, i32 poison, i32 %value, i32 poison, i32 poison, i32 poison, i8 3)
  ret void
}
; CHECK-NOT: frame-pointer
