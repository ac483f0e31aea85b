; RUN: cat %inputs/compute.inc %s | not %pack - -o %t.dxil 2>&1 | FileCheck %s

; CHECK: error: in function 'again': it calls itself [Flow.NoRecursion]
define internal void @again() {
  call void @again()
  ret void
}

declare void @elsewhere()

define void @main() {
; CHECK: in function 'main': this loop can be entered in two places [Flow.Reducible]
; CHECK: in function 'main': this loop has no exit [Flow.DeadLoop]
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %local = alloca [2 x i32]
; CHECK: a constant index lies outside its object [Instr.InBoundsAccess], at: %past = getelementptr
  %past = getelementptr [2 x i32], ptr %local, i32 0, i32 2
; CHECK: only groupshared memory and node records have atomic instructions
  %old = atomicrmw add ptr %past, i32 1 seq_cst
; CHECK: this divides by zero [Instr.NoUDivByZero], at: %bad = udiv i32 %id, 0
  %bad = udiv i32 %id, 0
; CHECK: DXIL has no ptrtoint instruction [Instr.Allowed]
  %address = ptrtoint ptr %local to i32
; CHECK: DXIL has no fence instruction
  fence seq_cst
; CHECK: this shader can have no value of the type i128 [Types.IntWidth]
  %huge = zext i32 %id to i128
; CHECK: DXIL has nothing for this intrinsic [Decl.DxilFnExtern], at: %sine = call double @llvm.sin.f64
  %sine = call double @llvm.sin.f64(double 1.0)
; CHECK: only a library may call a function that it does not define
  call void @elsewhere()
  call void @again()
  switch i32 %id, label %one [ i32 1, label %two
                               i32 2, label %forever ]
one:
  br label %two
two:
  br label %one
forever:
  br label %forever
}
