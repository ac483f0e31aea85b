; Each part of a function that a copy has to keep apart from its original.
target triple = "x86_64-pc-linux-gnu"

@labels = constant [2 x ptr] [ptr blockaddress(@jumps, %late), ptr blockaddress(@jumps, %early)]

declare float @tanf(float)

define i32 @jumps(ptr %to, ptr %p, <2 x i1> %mask) {
entry:
  atomicrmw fmax ptr %p, float 1.0 monotonic
  indirectbr ptr %to, [label %early, label %late]
late:
  %result = phi i32 [ 0, %entry ], [ %bigger, %early ]
  store ptr blockaddress(@jumps, %late), ptr %p
  ret i32 %result
early:
  %lanes = call <2 x i32> @llvm.masked.expandload(ptr %p, <2 x i1> %mask, <2 x i32> zeroinitializer)
  %lane = extractelement <2 x i32> %lanes, i32 0
  %bigger = call i32 @llvm.umax(i32 %lane, i32 7)
  br label %late
}

; One of these is declared already, and the other is not.
define float @declares(float %x) {
  %tan = call float @llvm.tan(float %x)
  %sinh = call float @llvm.sinh(float %tan)
  ret float %sinh
}

define void @probed(ptr %use) "probe-stack"="inline-asm" {
  %buffer = alloca [9000 x i8]
  call void %use(ptr %buffer)
  ret void
}

define i32 @debugged(i32 %a) !dbg !3 {
  %slot = alloca i32, !DIAssignID !7
    #dbg_assign(i32 poison, !6, !DIExpression(), !7, ptr %slot, !DIExpression(), !5)
  %order = call i32 @llvm.scmp(i32 %a, i32 1), !dbg !5
    #dbg_value(i32 %order, !4, !DIExpression(), !5)
    #dbg_value(!DIArgList(i32 %a, i32 %order), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
  ret i32 %order
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "f.c", directory: ".")
!3 = distinct !DISubprogram(name: "debugged", file: !2, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "value", scope: !3, type: !8)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocalVariable(name: "slot", scope: !3, type: !8)
!7 = distinct !DIAssignID()
!8 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
