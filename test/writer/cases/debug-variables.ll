; https://github.com/llvm/llvm-project/issues/64775
; Debug info crashes the writer: debug records, global variable expressions, arrays with no lower bound.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: call void @llvm.dbg.value(metadata i32 %x, i64 0,
; CHECK: !DICompileUnit({{.*}}subprograms: {{.*}}globals:
; CHECK: !DIGlobalVariable(name: "table", {{.*}}variable: [2 x i32]* @table)
; CHECK: !DISubrange(count: 2)
@table = global [2 x i32] zeroinitializer, !dbg !3
define i32 @twice(i32 %x) !dbg !8 {
    #dbg_value(i32 %x, !10, !DIExpression(), !11)
  %r = shl i32 %x, 1, !dbg !11
  ret i32 %r, !dbg !11
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, globals: !{!3})
!1 = !DIFile(filename: "twice.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DIGlobalVariableExpression(var: !4, expr: !DIExpression())
!4 = distinct !DIGlobalVariable(name: "table", scope: !0, file: !1, line: 1, type: !5, isDefinition: true)
!5 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 64, elements: !{!7})
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DISubrange(count: 2)
!8 = distinct !DISubprogram(name: "twice", scope: !1, file: !1, line: 2, type: !9, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!10})
!9 = !DISubroutineType(types: !{!6, !6})
!10 = !DILocalVariable(name: "x", arg: 1, scope: !8, file: !1, line: 2, type: !6)
!11 = !DILocation(line: 2, column: 9, scope: !8)
