target triple = "x86_64-unknown-linux-gnu"

declare i32 @llvm.smax.i32(i32, i64)
declare i32 @llvm.umin(i32, i32)

define i32 @f(i32 %a, i64 %b) !dbg !3 {
  %"é" = call i32 @llvm.smax.i32(i32 %a, i64 %b), !dbg !4
  %d = call i32 @llvm.umin(i32 %"é", i32 %a), !dbg !4
  %"ü" = call i32 @llvm.x86.bmi.pdep.32(i32 %d, i32 %a), !dbg !5
  ret i32 %"ü"
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.src", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, line: 1, type: !6, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, column: 3, scope: !3)
!5 = !DILocation(line: 9, column: 5, scope: !3)
!6 = !DISubroutineType(types: !{})
