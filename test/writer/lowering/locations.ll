; A location that a format cannot express ends the previous one.
; RUN: verify.py %s %t
; RUN: FileCheck %s --check-prefixes=CHECK,V3 < %t.3.7.ll
; RUN: FileCheck %s --check-prefixes=CHECK,V5 < %t.5.ll
; RUN: FileCheck %s --check-prefixes=CHECK,V14 < %t.14.ll

; CHECK: dbg.value(metadata i64 %a,
; V3-NEXT: dbg.value(metadata i32 undef, i64 0, metadata ![[#]], metadata ![[EMPTY:[0-9]+]])
; V5-NEXT: dbg.value(metadata i64 %a, i64 0,
; V14-NEXT: dbg.value(metadata i64 %a, {{.*}} !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value))
; V3-NEXT: dbg.value(metadata i32 undef, i64 0, metadata ![[#]], metadata ![[PIECE:[0-9]+]])
; V5-NEXT: dbg.value(metadata i32 undef,
; V14-NEXT: dbg.value(metadata !DIArgList(i64 %a, i64 2),
; CHECK-NEXT: dbg.value(metadata i32 undef,
; V14-NEXT: dbg.label(
; CHECK-NEXT: ret void
; V3-DAG: ![[EMPTY]] = !DIExpression()
; V3-DAG: ![[PIECE]] = !DIExpression(DW_OP_bit_piece, 32, 32)
define void @f(i64 %a) !dbg !3 {
    #dbg_value(i64 %a, !4, !DIExpression(), !5)
    #dbg_value(i64 %a, !4, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value), !5)
    #dbg_value(!DIArgList(i64 %a, i64 2), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_mul, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32), !5)
    #dbg_value(i64 %a, !4, !DIExpression(DW_OP_constu, 1, DW_OP_eq, DW_OP_stack_value), !5)
    #dbg_label(!DILabel(scope: !3, name: "here", file: !2, line: 1), !5)
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C17, file: !2, emissionKind: FullDebug, macros: !{!DIMacroFile(file: !2, nodes: !{!DIMacro(type: DW_MACINFO_define, name: "M")})}, retainedTypes: !{!6, !7, !8, !9, !10, !11}, imports: !{!12})
!2 = !DIFile(filename: "f.c", directory: ".", checksumkind: CSK_SHA256, checksum: "0123456789012345678901234567890123456789012345678901234567890123", source: "text")
!3 = distinct !DISubprogram(name: "f", file: !2, line: 1, type: !DISubroutineType(types: !{null}), spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "v", scope: !3, type: !6)
!5 = !DILocation(line: 4000000000, scope: !3)

; Nodes that C, C++ and Rust do not bring.
!6 = !DIDerivedType(tag: DW_TAG_atomic_type, baseType: !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed))
!7 = !DIStringType(name: "text", size: 32)
!8 = !DISubrangeType(name: "range", baseType: !6, lowerBound: i64 1, upperBound: i64 5)
!9 = !DIFixedPointType(name: "fixed", size: 32, encoding: DW_ATE_signed_fixed, kind: Binary, factor: -4)
!10 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, rank: !DIExpression(DW_OP_constu, 2), elements: !{!DISubrange(lowerBound: -1, upperBound: 4), !DISubrange(lowerBound: 1), !DIGenericSubrange(count: !DIExpression(DW_OP_push_object_address, DW_OP_deref), lowerBound: 1, stride: 8)})
!11 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "huge", size: 128, elements: !{!DIEnumerator(name: "a", value: -1), !DIEnumerator(name: "b", value: 36893488147419103232, isUnsigned: true)})
!12 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !1, entity: !DIModule(scope: null, name: "module"))
