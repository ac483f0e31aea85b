; ModuleID = 'cs_blur_debug.dxil'
source_filename = "cs_blur_debug.dxil"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n32-v128:32"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { ptr }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.CBufRet.i32 = type { i32, i32, i32, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%"class.Texture2D<vector<float, 4> >" = type { <4 x float>, %"class.Texture2D<vector<float, 4> >::mips_type" }
%"class.Texture2D<vector<float, 4> >::mips_type" = type { i32 }
%"class.RWTexture2D<vector<float, 4> >" = type { <4 x float> }
%Params = type { i32, float }

@"\01?Row@@3PAV?$vector@M$02@@A.v.1dim" = addrspace(3) global [288 x float] undef, align 4, !dbg !0

; Function Attrs: convergent
define void @main() #0 !dbg !83 {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false), !dbg !88
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false), !dbg !88
  %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false), !dbg !88
  %4 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %5 = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %6 = call i32 @dx.op.threadId.i32(i32 93, i32 1)
    #dbg_value(i32 %5, !89, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !90)
    #dbg_value(i32 %6, !89, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !90)
    #dbg_value(i32 %4, !91, !DIExpression(), !92)
  %7 = add i32 %5, -16, !dbg !93
  %8 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %2, i32 0, i32 %7, i32 %6, i32 undef, i32 undef, i32 undef, i32 undef), !dbg !88
  %9 = extractvalue %dx.types.ResRet.f32 %8, 0, !dbg !88
  %10 = extractvalue %dx.types.ResRet.f32 %8, 1, !dbg !88
  %11 = extractvalue %dx.types.ResRet.f32 %8, 2, !dbg !88
  %12 = mul i32 %4, 3, !dbg !94
  %13 = add i32 0, %12, !dbg !94
  %14 = getelementptr [288 x float], ptr addrspace(3) @"\01?Row@@3PAV?$vector@M$02@@A.v.1dim", i32 0, i32 %13, !dbg !94
  store float %9, ptr addrspace(3) %14, align 4, !dbg !94
  %15 = mul i32 %4, 3, !dbg !94
  %16 = add i32 1, %15, !dbg !94
  %17 = getelementptr [288 x float], ptr addrspace(3) @"\01?Row@@3PAV?$vector@M$02@@A.v.1dim", i32 0, i32 %16, !dbg !94
  store float %10, ptr addrspace(3) %17, align 4, !dbg !94
  %18 = mul i32 %4, 3, !dbg !94
  %19 = add i32 2, %18, !dbg !94
  %20 = getelementptr [288 x float], ptr addrspace(3) @"\01?Row@@3PAV?$vector@M$02@@A.v.1dim", i32 0, i32 %19, !dbg !94
  store float %11, ptr addrspace(3) %20, align 4, !dbg !94
  %21 = icmp ult i32 %4, 32, !dbg !95
  br i1 %21, label %22, label %38, !dbg !97

22:                                               ; preds = %0
  %23 = add i32 %5, 48, !dbg !98
  %24 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %2, i32 0, i32 %23, i32 %6, i32 undef, i32 undef, i32 undef, i32 undef), !dbg !99
  %25 = extractvalue %dx.types.ResRet.f32 %24, 0, !dbg !99
  %26 = extractvalue %dx.types.ResRet.f32 %24, 1, !dbg !99
  %27 = extractvalue %dx.types.ResRet.f32 %24, 2, !dbg !99
  %28 = add i32 %4, 64, !dbg !100
  %29 = mul i32 %28, 3, !dbg !101
  %30 = add i32 0, %29, !dbg !101
  %31 = getelementptr [288 x float], ptr addrspace(3) @"\01?Row@@3PAV?$vector@M$02@@A.v.1dim", i32 0, i32 %30, !dbg !101
  store float %25, ptr addrspace(3) %31, align 4, !dbg !101
  %32 = mul i32 %28, 3, !dbg !101
  %33 = add i32 1, %32, !dbg !101
  %34 = getelementptr [288 x float], ptr addrspace(3) @"\01?Row@@3PAV?$vector@M$02@@A.v.1dim", i32 0, i32 %33, !dbg !101
  store float %26, ptr addrspace(3) %34, align 4, !dbg !101
  %35 = mul i32 %28, 3, !dbg !101
  %36 = add i32 2, %35, !dbg !101
  %37 = getelementptr [288 x float], ptr addrspace(3) @"\01?Row@@3PAV?$vector@M$02@@A.v.1dim", i32 0, i32 %36, !dbg !101
  store float %27, ptr addrspace(3) %37, align 4, !dbg !101
  br label %38, !dbg !102

38:                                               ; preds = %22, %0
  call void @dx.op.barrier(i32 80, i32 9), !dbg !103
    #dbg_value(<3 x float> undef, !104, !DIExpression(DW_OP_LLVM_fragment, 0, 96), !109)
    #dbg_value(<3 x float> undef, !110, !DIExpression(DW_OP_LLVM_fragment, 0, 96), !115)
    #dbg_value(float 0.000000e+00, !104, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !109)
    #dbg_value(float 0.000000e+00, !110, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !115)
  %39 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %3, i32 0), !dbg !119
  %40 = extractvalue %dx.types.CBufRet.i32 %39, 0, !dbg !119
  %41 = sub nsw i32 0, %40, !dbg !120
    #dbg_value(i32 %41, !121, !DIExpression(), !122)
  %42 = icmp slt i32 %40, %41, !dbg !123
  br i1 %42, label %86, label %43, !dbg !124

43:                                               ; preds = %38
  br label %44, !dbg !122

44:                                               ; preds = %44, %43
  %45 = phi i32 [ %81, %44 ], [ %41, %43 ]
  %46 = phi float [ %80, %44 ], [ 0.000000e+00, %43 ]
  %47 = phi float [ %77, %44 ], [ 0.000000e+00, %43 ]
  %48 = phi float [ %78, %44 ], [ 0.000000e+00, %43 ]
  %49 = phi float [ %79, %44 ], [ 0.000000e+00, %43 ]
    #dbg_value(i32 %45, !121, !DIExpression(), !122)
    #dbg_value(float %46, !110, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !115)
    #dbg_value(float %46, !104, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !109)
    #dbg_value(float %47, !110, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !115)
    #dbg_value(float %48, !110, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !115)
    #dbg_value(float %49, !110, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !115)
    #dbg_value(float %47, !104, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !109)
    #dbg_value(float %48, !104, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !109)
    #dbg_value(float %49, !104, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !109)
    #dbg_value(i32 %45, !125, !DIExpression(), !129)
  %50 = sub i32 0, %45, !dbg !131
  %51 = mul i32 %45, %50, !dbg !132
  %52 = sitofp i32 %51 to float, !dbg !132
  %53 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %3, i32 0), !dbg !133
  %54 = extractvalue %dx.types.CBufRet.f32 %53, 1, !dbg !133
  %55 = fmul reassoc nsz arcp contract afn float %54, %54, !dbg !134
  %56 = fmul reassoc nsz arcp contract afn float %55, 2.000000e+00, !dbg !134
  %57 = fdiv reassoc nsz arcp contract afn float %52, %56, !dbg !135
  %58 = fmul reassoc nsz arcp contract afn float %57, 0x3FF7154760000000, !dbg !136
  %59 = call float @dx.op.unary.f32(i32 21, float %58), !dbg !136
  %60 = add i32 %4, 16, !dbg !137
  %61 = add i32 %60, %45, !dbg !138
  %62 = mul i32 %61, 3, !dbg !139
  %63 = add i32 0, %62, !dbg !139
  %64 = getelementptr [288 x float], ptr addrspace(3) @"\01?Row@@3PAV?$vector@M$02@@A.v.1dim", i32 0, i32 %63, !dbg !139
  %65 = load float, ptr addrspace(3) %64, align 4, !dbg !139
  %66 = mul i32 %61, 3, !dbg !139
  %67 = add i32 1, %66, !dbg !139
  %68 = getelementptr [288 x float], ptr addrspace(3) @"\01?Row@@3PAV?$vector@M$02@@A.v.1dim", i32 0, i32 %67, !dbg !139
  %69 = load float, ptr addrspace(3) %68, align 4, !dbg !139
  %70 = mul i32 %61, 3, !dbg !139
  %71 = add i32 2, %70, !dbg !139
  %72 = getelementptr [288 x float], ptr addrspace(3) @"\01?Row@@3PAV?$vector@M$02@@A.v.1dim", i32 0, i32 %71, !dbg !139
  %73 = load float, ptr addrspace(3) %72, align 4, !dbg !139
    #dbg_value(float %59, !140, !DIExpression(), !141)
    #dbg_value(float %65, !142, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !143)
    #dbg_value(float %69, !142, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !143)
    #dbg_value(float %73, !142, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !143)
  %74 = fmul reassoc nsz arcp contract afn float %65, %59, !dbg !144
  %75 = fmul reassoc nsz arcp contract afn float %69, %59, !dbg !144
  %76 = fmul reassoc nsz arcp contract afn float %73, %59, !dbg !144
  %77 = fadd reassoc nsz arcp contract afn float %74, %47, !dbg !145
  %78 = fadd reassoc nsz arcp contract afn float %75, %48, !dbg !145
  %79 = fadd reassoc nsz arcp contract afn float %76, %49, !dbg !145
    #dbg_value(float %77, !104, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !109)
    #dbg_value(float %78, !104, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !109)
    #dbg_value(float %79, !104, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !109)
    #dbg_value(float %77, !110, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !115)
    #dbg_value(float %78, !110, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !115)
    #dbg_value(float %79, !110, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !115)
  %80 = fadd reassoc nsz arcp contract afn float %59, %46, !dbg !146
    #dbg_value(float %80, !104, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !109)
    #dbg_value(float %80, !110, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !115)
  %81 = add nsw i32 %45, 1, !dbg !147
    #dbg_value(i32 %81, !121, !DIExpression(), !122)
  %82 = call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32 59, %dx.types.Handle %3, i32 0), !dbg !148
  %83 = extractvalue %dx.types.CBufRet.i32 %82, 0, !dbg !148
  %84 = icmp slt i32 %45, %83, !dbg !123
  br i1 %84, label %44, label %85, !dbg !124, !llvm.loop !149

85:                                               ; preds = %44
  br label %86, !dbg !115

86:                                               ; preds = %85, %38
  %87 = phi float [ 0.000000e+00, %38 ], [ %80, %85 ]
  %88 = phi float [ 0.000000e+00, %38 ], [ %77, %85 ]
  %89 = phi float [ 0.000000e+00, %38 ], [ %78, %85 ]
  %90 = phi float [ 0.000000e+00, %38 ], [ %79, %85 ]
    #dbg_value(float %87, !110, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !115)
    #dbg_value(float %87, !104, !DIExpression(DW_OP_LLVM_fragment, 96, 32), !109)
    #dbg_value(float %88, !110, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !115)
    #dbg_value(float %89, !110, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !115)
    #dbg_value(float %90, !110, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !115)
    #dbg_value(float %88, !104, !DIExpression(DW_OP_LLVM_fragment, 0, 32), !109)
    #dbg_value(float %89, !104, !DIExpression(DW_OP_LLVM_fragment, 32, 32), !109)
    #dbg_value(float %90, !104, !DIExpression(DW_OP_LLVM_fragment, 64, 32), !109)
  %91 = fdiv reassoc nsz arcp contract afn float %88, %87, !dbg !151
  %92 = fdiv reassoc nsz arcp contract afn float %89, %87, !dbg !151
  %93 = fdiv reassoc nsz arcp contract afn float %90, %87, !dbg !151
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %1, i32 %5, i32 %6, i32 undef, float %91, float %92, float %93, float 1.000000e+00, i8 15), !dbg !152
  ret void, !dbg !153
}

; Function Attrs: nomerge nounwind willreturn memory(none)
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
declare i32 @dx.op.threadId.i32(i32, i32) #1

; Function Attrs: nomerge nounwind
declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #2

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #3

; Function Attrs: convergent noduplicate nomerge nounwind
declare void @dx.op.barrier(i32, i32) #4

; Function Attrs: nomerge nounwind willreturn memory(none)
declare float @dx.op.unary.f32(i32, float) #1

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #3

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy.i32(i32, %dx.types.Handle, i32) #3

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #3

attributes #0 = { convergent }
attributes #1 = { nomerge nounwind willreturn memory(none) }
attributes #2 = { nomerge nounwind }
attributes #3 = { nomerge nounwind willreturn memory(read) }
attributes #4 = { convergent noduplicate nomerge nounwind }

!llvm.ident = !{!53}
!dx.version = !{!54}
!dx.valver = !{!55}
!dx.shaderModel = !{!56}
!dx.resources = !{!57}
!dx.entryPoints = !{!71}
!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!74, !75}
!dx.source.contents = !{!76}
!dx.source.defines = !{!4}
!dx.source.mainFileName = !{!77}
!dx.source.args = !{!78}
!strait.dxil = !{!79}
!strait.dxil.parts = !{!80, !81, !82}

!0 = distinct !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = !DIGlobalVariable(name: "Row", linkageName: "\01?Row@@3PAV?$vector@M$02@@A.v.1dim", scope: !2, file: !3, line: 6, type: !42, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !3, producer: "dxc(private) 1.9.0.15466 (main, 9a3e225da-dirty)", isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, retainedTypes: !5, globals: !26)
!3 = !DIFile(filename: "cs_blur_debug.hlsl", directory: "")
!4 = !{}
!5 = !{!6, !15}
!6 = !DIDerivedType(tag: DW_TAG_typedef, name: "int2", file: !3, line: 6, baseType: !7)
!7 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<int, 2>", file: !3, line: 6, size: 64, align: 32, elements: !8, templateParams: !12)
!8 = !{!9, !11}
!9 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !7, file: !3, line: 6, baseType: !10, size: 32, align: 32, flags: DIFlagPublic)
!10 = !DIBasicType(name: "int", size: 32, align: 32, encoding: DW_ATE_signed)
!11 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !7, file: !3, line: 6, baseType: !10, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!12 = !{!13, !14}
!13 = !DITemplateTypeParameter(name: "element", type: !10)
!14 = !DITemplateValueParameter(name: "element_count", type: !10, value: i32 2)
!15 = !DIDerivedType(tag: DW_TAG_typedef, name: "float4", file: !3, line: 19, baseType: !16)
!16 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 4>", file: !3, line: 19, size: 128, align: 32, elements: !17, templateParams: !23)
!17 = !{!18, !20, !21, !22}
!18 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !16, file: !3, line: 19, baseType: !19, size: 32, align: 32, flags: DIFlagPublic)
!19 = !DIBasicType(name: "float", size: 32, align: 32, encoding: DW_ATE_float)
!20 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !16, file: !3, line: 19, baseType: !19, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!21 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !16, file: !3, line: 19, baseType: !19, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!22 = !DIDerivedType(tag: DW_TAG_member, name: "w", scope: !16, file: !3, line: 19, baseType: !19, size: 32, align: 32, offset: 96, flags: DIFlagPublic)
!23 = !{!24, !25}
!24 = !DITemplateTypeParameter(name: "element", type: !19)
!25 = !DITemplateValueParameter(name: "element_count", type: !10, value: i32 4)
!26 = !{!27, !30, !33, !38, !41}
!27 = distinct !DIGlobalVariableExpression(var: !28, expr: !DIExpression())
!28 = !DIGlobalVariable(name: "Radius", linkageName: "\01?Radius@Params@@3HB", scope: !2, file: !3, line: 5, type: !29, isLocal: false, isDefinition: true)
!29 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !10)
!30 = distinct !DIGlobalVariableExpression(var: !31, expr: !DIExpression())
!31 = !DIGlobalVariable(name: "Sigma", linkageName: "\01?Sigma@Params@@3MB", scope: !2, file: !3, line: 5, type: !32, isLocal: false, isDefinition: true)
!32 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !19)
!33 = distinct !DIGlobalVariableExpression(var: !34, expr: !DIExpression())
!34 = !DIGlobalVariable(name: "Source", linkageName: "\01?Source@@3V?$Texture2D@V?$vector@M$03@@@@A", scope: !2, file: !3, line: 3, type: !35, isLocal: false, isDefinition: true)
!35 = !DICompositeType(tag: DW_TAG_class_type, name: "Texture2D<vector<float, 4> >", file: !3, line: 3, size: 160, align: 32, elements: !4, templateParams: !36)
!36 = !{!37}
!37 = !DITemplateTypeParameter(name: "element", type: !16)
!38 = distinct !DIGlobalVariableExpression(var: !39, expr: !DIExpression())
!39 = !DIGlobalVariable(name: "Dest", linkageName: "\01?Dest@@3V?$RWTexture2D@V?$vector@M$03@@@@A", scope: !2, file: !3, line: 4, type: !40, isLocal: false, isDefinition: true)
!40 = !DICompositeType(tag: DW_TAG_class_type, name: "RWTexture2D<vector<float, 4> >", file: !3, line: 4, size: 128, align: 32, elements: !4, templateParams: !36)
!41 = distinct !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!42 = !DICompositeType(tag: DW_TAG_array_type, baseType: !43, size: 9216, align: 32, elements: !51)
!43 = !DIDerivedType(tag: DW_TAG_typedef, name: "float3", file: !3, line: 6, baseType: !44)
!44 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 3>", file: !3, line: 6, size: 96, align: 32, elements: !45, templateParams: !49)
!45 = !{!46, !47, !48}
!46 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !44, file: !3, line: 6, baseType: !19, size: 32, align: 32, flags: DIFlagPublic)
!47 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !44, file: !3, line: 6, baseType: !19, size: 32, align: 32, offset: 32, flags: DIFlagPublic)
!48 = !DIDerivedType(tag: DW_TAG_member, name: "z", scope: !44, file: !3, line: 6, baseType: !19, size: 32, align: 32, offset: 64, flags: DIFlagPublic)
!49 = !{!24, !50}
!50 = !DITemplateValueParameter(name: "element_count", type: !10, value: i32 3)
!51 = !{!52}
!52 = !DISubrange(count: 96, lowerBound: 0)
!53 = !{!"dxc(private) 1.9.0.15466 (main, 9a3e225da-dirty)"}
!54 = !{i32 1, i32 0}
!55 = !{i32 1, i32 10}
!56 = !{!"cs", i32 6, i32 0}
!57 = !{!58, !63, !67, null}
!58 = !{!59}
!59 = !{i32 0, !60, !"", i32 0, i32 0, i32 1, i32 2, i32 0, !62}
!60 = !{!"strait.typed", ptr undef, !61}
!61 = !{ptr poison, %"class.Texture2D<vector<float, 4> >" poison}
!62 = !{i32 0, i32 9}
!63 = !{!64}
!64 = !{i32 0, !65, !"", i32 0, i32 0, i32 1, i32 2, i1 false, i1 false, i1 false, !62}
!65 = !{!"strait.typed", ptr undef, !66}
!66 = !{ptr poison, %"class.RWTexture2D<vector<float, 4> >" poison}
!67 = !{!68}
!68 = !{i32 0, !69, !"", i32 0, i32 0, i32 1, i32 8, null}
!69 = !{!"strait.typed", ptr undef, !70}
!70 = !{ptr poison, %Params poison}
!71 = !{ptr @main, !"main", null, !57, !72}
!72 = !{i32 4, !73}
!73 = !{i32 64, i32 1, i32 1}
!74 = !{i32 2, !"Dwarf Version", i32 4}
!75 = !{i32 2, !"Debug Info Version", i32 3}
!76 = !{!"cs_blur_debug.hlsl", !"// -T cs_6_0 -E main -Zi -Qembed_debug\0A// Separable blur with debug information: structs, inlined calls, arrays.\0ATexture2D<float4> Source : register(t0);\0ARWTexture2D<float4> Dest : register(u0);\0Acbuffer Params : register(b0) { int Radius; float Sigma; };\0Agroupshared float3 Row[96];\0Astruct Accumulator { float3 Sum; float Weight; };\0A\0Afloat gaussian(int x) { return exp(-(x * x) / (2 * Sigma * Sigma)); }\0Avoid add(inout Accumulator acc, float3 colour, float w) { acc.Sum += colour * w; acc.Weight += w; }\0A\0A[numthreads(64, 1, 1)]\0Avoid main(uint gi : SV_GroupIndex, int2 p : SV_DispatchThreadID) {\0A  Row[gi] = Source[p - int2(16, 0)].rgb;\0A  if (gi < 32) Row[gi + 64] = Source[p + int2(48, 0)].rgb;\0A  GroupMemoryBarrierWithGroupSync();\0A  Accumulator acc = (Accumulator)0;\0A  [loop] for (int i = -Radius; i <= Radius; ++i) add(acc, Row[gi + 16 + i], gaussian(i));\0A  Dest[p] = float4(acc.Sum / acc.Weight, 1);\0A}\0A"}
!77 = !{!"cs_blur_debug.hlsl"}
!78 = !{!"-E", !"main", !"-T", !"cs_6_0", !"-Zi", !"-Qembed_debug", !"-Fo", !"cs_blur_debug.dxil"}
!79 = !{i32 1, i64 -7073925474677111011}
!80 = !{!"ILDB", !"`\00\05\00\01\07\00\00DXIL\00\01\00\00\10\00\00\00\EC\1B\00\00BC\C0\DE!\0C\00\00\F8\06\00\00\0B\82 \00\02\00\00\00\13\00\00\00\07\81#\91A\C8\04I\06\1029\92\01\84\0C%\05\08\19\1E\04\8Bb\80\18E\02B\92\0BB\C4\102\148\08\18K\0A2b\88H\90\14 CF\88\A5\00\192B\E4H\0E\90\11#\C4PAQ\81\8C\E1\83\E5\8A\041F\06Q\18\00\00\0B\00\00\00\1B\8C\E0\FF\FF\FF\FF\07@\02\A8\0D\84\F0\FF\FF\FF\FF\03 m0\86\FF\FF\FF\FF\1F\00\09\A86\18\C4\FF\FF\FF\FF\0F\00\03H\00\00I\18\00\00\03\00\00\00\13\82`B L\08\86\09\01\01\00\89 \00\00h\00\00\002\22\88\09 d\85\04\13#\A4\84\04\13#\E3\84\A1\90\14\12L\8C\8C\0B\84\C4L\10\BC\C1\0C@\82\0A\00\83\08\C10\02P\82\81\88\81\809\02P(\C5`\1C\86A\C8\1C\01\18\14AQh)\83\A2(\D4\CC\11 \F4\DC3\\\FE\84=\84\E4\87@3,\04\0A\A0\B2\0CJ\A4(\0A\00\00\C0C\D2M\C3\E5O\D8CH\FEJH+1\F9\C5m\A3\02\00\00@)\0A\A5D\8A\A2(\8A\A2PU\86AQ\E8*\03\A0\00\94\1D5\\\FE\84=\84\E4s\1BU\AC\C4\E4\17\B7\8D\08\00\00\80BlJ\A4\10w\D4p\F9\13\F6\10\92\CFmT\B1\12\93\8F\DC6\22\14EQ\0A\E1)\91B\DF\1CAP\8CHy\14%$q\18\81\00fj\83q`\87p\98\87yp\03Z(\07|\A0\87z\90\87r\90\03R\E0\03{(\87q\A0\87w\90\07>0\07vx\87p\A0\076\00\03:\F0\030\F0\03=\D0\83vH\07x\98\87_\A0\87|\80\87r@\812\93\18\8C\03;\84\C3<\CC\83\1B\D0B9\E0\03=\D4\83<\94\83\1C\90\02\1F\D8C9\8C\03=\BC\83<\F0\819\B0\C3;\84\03=\B0\01\18\D0\81\1F\80\81\1F \81,\C9\9C\89\0C\C6\81\1D\C2a\1E\E6\C1\0Dd\E1\16h\A1\1C\F0\81\1E\EAA\1E\CAA\0EH\81\0F\EC\A1\1C\C6\81\1E\DEA\1E\F8\C0\1C\D8\E1\1D\C2\81\1E\D8\00\0C\E8\C0\0F\C0\C0\0FP@\12zF\0AD\00#!A\01H\1DD\00\86)\80a\84\01\00\00\13\14r\C0\87t`\876h\87yh\03r\C0\87\0D\AFP\0Em\D0\0EzP\0Em\00\0Fz0\07r\A0\07s \07m\90\0Eq\A0\07s \07m\90\0Ex\A0\07s \07m\90\0Eq`\07z0\07r\D0\06\E90\07r\A0\07s \07m\90\0Ev@\07z`\07t\D0\06\E6\10\07v\A0\07s \07m`\0Es \07z0\07r\D0\06\E6`\07t\A0\07v@\07m\E0\0Ex\A0\07q`\07z0\07r\A0\07v@\07:\0F$\90!#ED\00v2\F0\90\87\00\00\00\00\00\00\00\00\00\00\80!\0F\02\04@\00\00\00\00\00\00\00\00C\9E\05\08\80\00\00\00\00\00\00\00\00\86<\0D\10\00\01\00\00\00\00\00\00\00\0Cy$ \00\04\00\00\00\00\00\00\00\18\F2T@\00\0C\00\00\00\00\00\00\000\E4\B9\80\00 \00\00\00\00\00\00\00`\C8\93\01\01\10\00\00\00\00\00\00\00\C0\90\87\03\02`\00\00\00\00\00\00\00\80!\CF\07\04\C0\00\00\00\00\00\00\00\00C\1E1\00\02`\00\00\00\00\00\00\00\80,\10\00\00\00\10\00\00\002\1E\98\14\19\11L\90\8C\09&G\C6\04C\0AG\00H)\C0\80\22(\842(\81\11\80\A2(\86\92(\88r\A0`\06\80\80\11\00:g\00(\9D\01 u\06\80\D6\19\00rG\00\00\00\00\00y\18\00\00\E0\02\00\00\1A\03L\90\CC\03\09d\08\91!\A3\91\C0\04Q\1A\9B\FB\12c\AB\93\FB\22+\13\AB;sAc\9Bc\1B4\00\01@8 \C3\1BC\81\93K\B3\0B\A3+K\01\89q\C9q\81q\89\A9\A1\B1\B1\01Ai\0BKsc\01\C9\09\9B)\93\91\A9!\0Bk!K\93\A3\CBK\D9\00\90Hs\A3\93\A1cW6F\F7&\C7\93\E6F\C7\02\22\E3\C3\00\8FC\9A\1B\DD\1E\03 \03\04\0C\C0\A0X\C4\00\CD!\18T\02\06`\00\0C\00\83\BCE\0C\D0,\82A%`\00\06`0\00\1B\04\85\E1Q\C6V\D6V\E6F\B7l\00\9C\84M\19[Y[\99\1B\DD\D7\D8[\9D\1B\DD\04Aq\A6\15\00\1C@I\B4Ax\A4I\10 \18\82\01\00\A0\00\06\00\D0\00\C0\04,b\00\AB\10\0C\80\02\00\00\00h\98\B1\BD\85\D1\D1\10\B2+\1B\A3{\93\E31c{\0B\A3c\01\A1\F1aa\C6\F6\16F\B7\C7\00\C8\00\03\030 \161@s\08S\19d`\00\06\C0\00,b\80f\11\A62\C8\C0\00\0C\C0`\00\18\E8-b\80\86\13\A62\C8\C0\00\0C@a\00\18\DC-b\80\C6\13\A62\C8\C0\00\0C\C0a\006\10\DA\D6}\CB\06\C0\C9&\08\CA3\AD\00\E0\00J\C4`\83\10\06c0\09\02\84K\98\00\00$\C0\00\00\C0\00\00\C8\00X\C4\00\96%L@\19\00\00\00\00\1B\84\CA\0CH\B4\85\A5\B9\91\A8Ks\A3#S\E76\97v\E6VF\06\92\E6F\B7\C7\00\C8@\0D\C0\00\0C\8EE\0C`\A5\81`\00k\00\00\00\00l\18\006\A86\0D\00\D0\06\13\84\22X5\01\02\1A\00B\E3\06@\D0\00\00\00\22\C0\1B\00\00\C0!\8C\8C\8Ck\10\F0\13FF\06\04\94\15\84U\1546V\D7V\C7\16F\F7&\07\04d\F5CbW6F\F7&\07\D4D\02#\03\04\D4\04\A4\C5%hl\AC\AE\AD\8E-\8C\EEM\8E\C3T]\1B\0D3\B6\B70\BA\19Bvector<float, 3>\8B\18\A09\04\C3\0F20\00\03`\00\161@\B3\08\86\1Fd`\00\06`0\00\8B\18\A0\E1\04\C3\0F20\00\03P\18\80\0D\C3\1D\E0A\1EL\10\14hZ\01\C0\01\94\EC\C1\06!\0C\F8`\12\04\08v \18\00\00\0E`\00\00z\00\00}\00,b\00\AB\0E\04\03\F0\03\00\00\00`\11\034t \1C\A4\F0\07\E0\00\06\00\00\D0\B8*K;C\A3[\C4\00M(\08\07)d`\00\06\E0\00\00\1B\04P\10\85I\100\CD\81p\00\00H\80\01\00\8C\02\00\00\C0\22\06\B8\03\00\00\00R\00\00\00\006\10@)\FCA\B6i\00\00SX5\01B\1C\C8\81\A0\9C\02\10(\00\00\80\08\00\00\00@\E4,\ACnn.-\CC\8DR\C0\CFYX\DD\DC\\Z\98\1B\10PVP\13\12\90\D6\06!K6\0D\00\B0\0A\AB&@H\05U\10\12V\00\82\04\00\00\10\01\00\00\006\0Cp\80\0A\AD@C*\8C,\ADnn\11\03\98\01\00\00@\02\00\00\00\90\0A\F8\91\0A#K\AB\9B\03\82\0A\93\0Bk\9B\03\02\9AA\12\DA\B6\00\EB\F0\0A\B1 \14\B0\00\04\00\C0b*\ED\AC-l\11\03\98\01\00\00@\06\00\00\00p\0A\F8\99J;k\0B\03\82\0A\93\0Bk\9B\03\02\9Ai\12\DA\B6\00\EB0\0B\B5 \14\B4\00\04\00@c\EA\ADNn\AC\8C\1CU\19\1E]\9D\\\99\0C\11\8F]\D9\18\DD\9B\1C\8F\19\DB[\18\1D\0B\08\8D\0F\88\CF\B2\01p\CA`C\90\0B\93 @\C0\05a\00\00\B0\00\03\00 \00@\17\00\AEA\C0\CF\D4[\9D\DCX\19\10\D0\8C\D5\0F\09U\19\1E]\9D\\\99\0C\11\90\D5\0F\89]\D9\18\DD\9B\1CP\13\09\CC\0C\10\10\10P\D0\B6\05X\87[\E0\05a\D8\05 \00\00\12Dest\F4\A4\AE\A8\CA\F0\E8\EA\E4\CAd\88x\EC\CA\C6\E8\DE\E4x\CC\D8\DE\C2\E8X@h|@|&A\80\F0\0B\02\01\00 \01\06\00@\00\80.\00\\\83\80\1F\A2\B29: \A0\19\AB\1F\12\A9+\AA2<\BA:\B92\19\22 \AB\1F\12\BB\B21\BA79\A0&\12\98\19   \A0\A0m\0B\B0\0E\BE\10\0E\02\01\0E@\00\00\1C\A4\DE\EE\D6\0C\008\00\1B\02r\98\04\01\01\00\00\C0\1F\80`\02\06\00P\0E\00\00\00\14\83\80\1F\A9\B7; \A0\19\A8 \AB\1F\12\BB\B21\BA79\A0&\12\18\19 \A0 \17;\97\18\B2\B4\B6\09\82\00l[\80u\18\87s\10\0Cs\00\02t\006\14\B2`\0B\BD \0E\E90\EA\09\08a\00\00\00\08\883p\05u\00\006Dwarf Version\1B\86\88\1D\C4\80\12Q\99X\DD\19H\92\9B\D9\1B\88U\99\DC\\\DA\9B\DB\86!r\87=\D8\10\0CL\B9\97\17\90\16*\90\B1\B9/\9B/\18\90\96\22\90\B6\B047\90\16\AD4\90\96\A8\B26\B12\B2/\B22\B1\BA3\85\97\17\90\A92\B80\B901\B62\101\B6:9\90\BB4:4\10\B22\B1\BA3\9047\B37\B9\B60\BA\B477\1D\909:\B9\BA1\BA9\16\9047\B64\B722\90\B106\B69\16\9009\B9\B0\BC9\17\05\AA2<\BA:\B92\19\22\1E3\B6\B70:\1A\1F\90\A9\B7:\B9\B12\10\1D\10\B9\B2\B3\B49\BA29\14:\98\94\1D\05\A9+\AA2<\BA:\B92\19\22\1E3\B6\B70:\1A\1F\10\A2\B29:\10\1D\10\B9\B2\B3\B49\BA29\94:\98\94\1D\851\B1:3\B329\10\A80\B9\B0\B69\10\1D\10\B9\B2\B3\B49\BA29\141\98\14\90=\9047:\10\A90\B2\B4\BA\B9\1D\103\B6\B70:\90\A9\B4\B3\B6\B0\1D\90\BE\1D\853\B9\B7:\B89\B40\B922\103\B6\B70\BA\19\10\A9\B7\BB\AD\1C\9B\AE\1D\859:\B9\BA1:\90\A0\B1\B1\BA\B6:\B60\BA79\90=\103\B6\B70\BA\19\90\A9\BA\B6\1D\103\B6\B70:\90\AB\B2\B434\BA\1D\90\BE\1D\05\053\B6\B70:\90\B3\B0\BA\B9\B9\B407\9447:\10\BC\14\90=\10\B92\BA:97\902<8\94\16\14<\10\15\10\BC\14\90\17\10\14\19\10\15\90\A9\B4\B3\B60\10\15\90\A9\B4\B3\B6\B0\94\94\1D\90>\05\BB\B742\90022\944\B7\B7::\90\A0\B1\B1\BA\B6:\B60\BA79\90\B0\B11\16\103\B6\B70\BA\19\90\B17\B6\B7:9\16\103\B6\B70:\90\BB\14\90=\90\B0\B11\97\A9\BA6\90\95\1E\90\B17\B6\B7:9\10\15\90\BB\1D\90\B0\B11\97\AB\B2\B434:\90\95\1E\90\BB\1D\90>\05\85-\B7\BA6:4\B9\B20\B29\14\1B\1A\16\90\18\16\90\98\94.\05\BB\B742\90\B6\B047\94\BA47:\90\B34\10\1D\90)\AB\AF#\B9\B7:\B8$7\B22<\16\9047:\19\108\10\1D\90)\AB/\A2\B49\B80\BA14*4\B9\B20\B2$\A2\14\90=\05\10\10\A9\B7\BB\AD\B3\B4.\90\1E\90\A9\B7:\B9\B1\B2-8\90\16\9047:\19\94\18\1B\16\10\98\94.\17\B93\B1\1D\05\10\9043\10\94\B34\10\1E\90\19\99\14\10\A9\B7\BB\AD\B34\90\15\10\1B\9A.\90\1E\90\A9\B7:\B9\B1\B2-8\90\15\9047:\19\14\1A\1C\16\10\98\94.\17\B93\B1\1D\05\10\90#\B9\B7:\B8\A6\B2\B67\B9<\A109\B9\B42\B9\AB4:\B4#\B9\B7:\B8\A9<\B71\94\94\1D\05\10\90\A0\B1\B1\BA\B6:\B60\BA79\90\B0\B11\90\1E\10\94\A0\B1\B1\BA\B6:\B60\BA7\B9\14\98\1D\05\10\90-\B6\B77\B8.\10\B379\10\9447:\904\90\1E\90\16\A90\B2\B4\BA\B9\1D\904\10\9E\1E\10\A90\B2\B4\BA\B9\1D\90\95\95\B4\14\90022\94\B0\B11\16\10\A9\B7\BB\AD\B34\90\15\90\18\1B\90\15\90\B4.\16\90\B3\B0\BA\B9\B9\B407\94\B4\94\94\1D\05\10\10\A2\B29\BA-\B8.\90\1E\103\B6\B70:\1A\94\B0\B11\97\A9\BA6\90\17\90\B0\B11\97\AB\B2\B434:\16\90\98\94\1D\85>\85\0DB\10\0F\1B\82\80BK\11\85\16*\1Acs_6_0\1CZ\B4\D2\D8\B4D\95\B5\89\95\91}\91\95\89\D5\9Dqh1z\A346\F7%\C6V'\F7EV&Vw\E6B\86\97\C6\B6\01\A1\074\A8\07{\B8\07|\C8\07}\98 (\D1\04A\916\08\FC\D0\0F\13\04e\DA \F0\C3?P\18\9B\9B (\D4\86!$D\A2\1F&\08g\A0M\10\94j\83\D0\0F%\B1!\E9\07\92\B8\85~\E8\07~\88\FA\C1$6\04'1AH\83m\82\10\06\CC\86\A5\1FR\C2\17\FA\A1\1F\F8!R\09\95P\09\93\D8\10\AC\C4\04a\0D:\1AParams\13\04\C5\DA\80\F4CK\B8D?\F4\03?\BC\04\B0!\80\89\0D\04J\B0DL\00\13\045\E0&\08\CA\B5\C1\10\89W\D8\83~\A0\091\D8`\88\C4,\EC\81\18\D0DIl\18^\A2&lb\C3\D0\0F3q\13\1B\86~ \88\0DANl\18\F8\E1\0Dtb\82\A04\1B\06\9E\E0\07~\D8 \88AOl(\DE\00\0D\00\99\F0\09\06p\E3\12 D\E0\00,\84\A6\12\80u\04\D0\13\00\18\AC#\80\9E\00\030\A0p\966.\01B\04\0E\C8Bh\D8 \00\D6\05\C0\AC\22\80\03\E19&\08n\E0q\08\1B\1B\1B\97\00 \02\07i!D\A4\00\00\EB\08\A0'\00p\18\97\00!\82\0Ai!(\A4\10\00\B3\8A\00\0E\04I\99U\04m!HJK2m\01L\10\80l\1D\01\F4\048\80\01\83\B4q\09\00\22m!\17\82\94\00\C0:\02\E8\09P\00\83q\09\10\22\ADp\08I\12\00-5\B5\050.\01B\04\15<A\C9\06\80\C6\D8\1B\DB[\9D\DC\B8\04\08\11T\C0\0BA\F9\03\01 \C6\C6f\D7\E6\C2\F6\F6\06\E7R\E7&\F7\C6\C6\E6B\966\17&\C6V\B6!\D0\8B\15\02_\EC\85\1766\BB6\172\B13\97\B1\BA)\81:8bc\B3ksi{#\ABc+s1c\0B;\9B\9B\22\B0\83;Xac\B3ksI#+s\A3\9B\12\BC\83%2<\97\B9\B7:\B9\B12\97\B177\BA27\BA\B9)A<8\22\C3s\99{\AB\93\1B+s!+3Ks+\9B\9B\12\0C\B6\C8\F0\\\E6\DE\EA\E4\C6\CA\\\DA\C2\D2\DC\8C\D2\D8\CA\9C\C2\DA\CA\A6\04\F2`\87\0C\CFe\EE\ADNn\AC\CC%L\EElnJ\A0\0FV\C8\F0\\\EC\CA\E4\E6\D2\DE\DC\A6\04\FD\E0\84\0C\CF\C5.\8C\CD\AELnJ\F0\0Fv\C8\F0\\\E6\D0\C2\C8\CA\E4\9A\DE\C8\CA\D8\A6\04\22a\86\0C\CFE\AEl\EE\ADNn\AClnJ\10\13\96\C8\F0\\\E8\F2\E0\CA\82\DC\DC\DE\E8\C2\E8\D2\DE\DC\E6\A6\087\A1\13v\C8\F0\\\CA\DC\E8\E4\F2\A0\DE\D2\DC\E8\E6\A6\04>\01\00\00y\18\00\00U\00\00\003\08\80\1C\C4\E1\1Cf\14\01=\88C8\84\C3\8CB\80\07yx\07s\98q\0C\E6\00\0F\ED\10\0E\F4\80\0E3\0CB\1E\C2\C1\1D\CE\A1\1Cf0\05=\88C8\84\83\1B\CC\03=\C8C=\8C\03=\CCx\8Ctp\07{\08\07yH\87pp\07zp\03vx\87p \87\19\CC\11\0E\EC\90\0E\E10\0Fn0\0F\E3\F0\0E\F0P\0E3\10\C4\1D\DE!\1C\D8!\1D\C2a\1Ef0\89;\BC\83;\D0C9\B4\03<\BC\83<\84\03;\CC\F0\14v`\07{h\077h\87rh\077\80\87p\90\87p`\07v(\07v\F8\05vx\87w\80\87_\08\87q\18\87r\98\87y\98\81,\EE\F0\0E\EE\E0\0E\F5\C0\0E\EC0\03b\C8\A1\1C\E4\A1\1C\CC\A1\1C\E4\A1\1C\DCa\1C\CA!\1C\C4\81\1D\CAa\06\D6\90C9\C8C9\98C9\C8C9\B8\C38\94C8\88\03;\94\C3/\BC\83<\FC\82;\D4\03;\B0\C3\0C\C4!\07|p\03z(\87v\80\87\19\CA\C3\0E\EC`\0F\ED\E0\06\EC\F0\0E\EF\00\0F3\22\88\1C\F0\C1\0D\C8A\1C\CE\C1\0D\EC!\1C\E4\81\1D\C2!\1F\DE\A1\1E\E8a\06\13\91\03>\B8\818\C8C9\84\C3:\B8\818\C8\03\00\00\00q \00\007\00\00\00\05 \06\81\9F\F4}\07\02g\D0\A0\F5G\B2\97\C7\F4\B7\1C\D8$\C1d@`\D0ew\C5\C8\E9\B6\1D4\C3\E5;\8F\1F\00Q\84\10\91%l\C3\E5;\8F/\04TQ\10Q\E9\00CI\18\80\80\F9\C5m\9B\C26\\\BE\F3\F8B@\15\05\11\95\0E0\94\84\01\08\98\8F\DC\B6-H\C3\E5;\8F/D\040\11!\D0\0C\0Ba\03b0\\\BE\F3\F8\C5\02L\13\D1\10C{D\040\88\83\D8\80\91C=>r\DBfP\0D\97\EF<\FED\\\13\15\11\A5\03\0C~q\DBV`\0D\97\EF<\FED\\\13\15\11\EC\E4D\84_\DC\B6\11H\C3\E5;\8F?\1D\11\01\0C\E2\E0#\B7m\08\CFp\F9\CE\E3S\0D\10a~q\DB&\E0,K\C5\F8C`\F8\15\B0P\84\05\10\0C\804\00\00a \00\00\95\02\00\00\13\04G,\10\00\00\00\10\00\00\00\F4\94G\11\8C\00\D01\02@\CA\0C@\C9\95]\E9\06\14a@\01\07TH\01\15X\81\06\94J\81\94a\00=%@\C0\18\01\08\82 \FE\8D\11\EC\B1\1A\EF\DF\18\01\08\82 \08\06\00\00\00\00\F10\00\00\17\00\00\00\13\04\05\0F&\08J\1EL\10\94;\98 (\BA0APxa\82\00\F4\C2\04\01\F0\85\09\02\F0\0B\13\04\00\1C&\08\80:L\10\00x\98 \00\F40A\00\F0a\82\00\F0\C3\04\01\E8\87\09\02\E0\0F\13\04\E0\1F&\08\0AHL\10\00\92\98 \00%1A\00Lb\82\00\9C\04\00#\06\09\00\82` \06i\00\11b \06h0c@8\0D\1C\00#\06\09\00\82` \06j\10Qc0\06i0a\00\8C\18$\00\08\82\81\18\AC\81d\91\01\19\A8\C1\84\010bP\00 \08\06\0B\1D<#\06\06\00\82`\D0\D0\81d\06#\06\06\00\82`\D0\D4\C1\84\06#\06\08\00\82`\80\E0\81\BF\FF\FF\FF\0F\98\CE\FF\FF\FF\0F9\FF\FF\FF?\CC\18\10M\1A\C0\010b\80\00 \08\06\08\1E\F4\FB\FF\FF\FF\80\E9\FC\FF\FF\FF\80\F3\FF\FF\FF\C3\84\010b\80\00 \08\06\08\1E\F0\FB\FF\FF\FF\80\D9\FC\FF\FF\FFP\F3\FF\FF\FF\C3\8C\01\D1@p\00\94\10\C1\8C\01\E1Xp\00\8C\184\00\08\82AU\07\94\91\06\81\80a\186c@8\0D\1C\00\A3\09\010a\00\8C&\08\C1\84\010\9A0\08\13\06@!o 3\06\84\B3\C0\01Pn\10\C0\84\01\B0\82!\14\DE \980\00\86\0D\88\C0\18\80\09\03\A0\169\90\09\03\A0\E4 \80\09\03`\05\03)\C8A0a\00\0C\1B\10\012\00\13\06@9u \13\06@\E1A\00\13\06\C0\0A\86S\A8\83`\C2\00\186 \02e\00&\0C\80\E1\86\C8#\83\19\03\E2Q\CE\02\98e\08\84`\C6\80x\0E8\00*\F2`\C6\80x\D0\E0,\80\11\83\06\00A0\A8Ha\0C*<\08\A238\8338\83\19\03\E2\F9\CE\02\18M\08\80\09\03`4A\08&\0C\80\D1\84A\980\00\EA\0A\05\981 \9E\EB,\80\0A\FE@f\0C\88\A7;\0B\A0\FC \80\09\03`\05C,\FCA0a\00\0C\1B\10\C11\00\13\06@\11\A2 \13\06@\89B\00\13\06\C0\0A\06Z\10\85`\C2\00\186 \82d\00&\0C\80:JA&\0C\80B\85\00&\0C\80\15\0C\B7P\0A\C1\84\010l@\04\CB\00L\18\00\B3\04\C2\8C\01\F1@g\01\8C\18\18\00\08\82\C1\15\0Bl0\0A3\06\044\C0\010b\80\00 \08\06\88-\C4\FD\FF\FF\FF`\07o\FF\FF\FF?\B8\FD\FF\FF\FF0c@D\0F\1C\00#\06\08\00\82`\80\D8B\DC\FF\FF\FF\0Fv\D0\F6\FF\FF\FF\83\DB\FF\FF\FF\0F3\06\84\C2\A1\C2[\8C\18 \00\08\82\01b\0Bi\FF\FF\FF?\D8\C1\DB\FF\FF\FF\0Fh\FF\FF\FF?\CC\18\10\D1\03\07\C0\88\01\02\80 \18 \B6\90\F6\FF\FF\FF\83\1D\B4\FD\FF\FF\FF\80\F6\FF\FF\FF\C3\8C\01\A1p\A8\F0\16#\06\07\00\82`\F0\B9\C2\1C\88\81)\CC\18\10\12\D6\16\C0hB\00L\18\00\86\0AA\08f\0C\08\E9j\0B`\C4\00\01@\10\0C\90\\\E0\F9\FF\FF\FF!\0F\D2\FE\FF\FF\7F\B0\FB\FF\FF\FFa\C6\80\90\A6\B6\00\86\1B\84\00\0Df\0C\08I\0C\DC\02\98e0\86`\C6\80\90\94\B6\00f\09\88\19\03B\9A\DA\02\18\A8PR\81 \86\81\0A\A0\14\08\94\18\06*\80> Tb\18\A8\00\FA\80`\89a\A0\02\E8\03\C2%\86\11\03\04\00A0@~!\EC\FF\FF\FF\87?x\FB\FF\FF\FF\81\EF\FF\FF\FF\87\09\03`\C4\00\01@\10\0C\90_\00\FB\FF\FF\FF\E1\0F\EC\FE\FF\FF\7F\88\FB\FF\FF\FFa\C6\80P8Tx\8B\11\03\04\00A0@~\01\EC\FF\FF\FF\87?\C0\FB\FF\FF\FF!\EE\FF\FF\FF\87\19\03\22z\E0\00\181@\00\10\04\03\E4\17~\FE\FF\FF\7F\F8\03\BB\FF\FF\FF\1F@\FF\FF\FF\7F\981 \14\0E\15\DEb\C4\00\01@\10\0C\90_\F0\F9\FF\FF\FF\E1\0F\EC\FE\FF\FF\7F\F8\FB\FF\FF\FFa\C2\00\181@\00\10\04\03\E4\17z\FE\FF\FF\7F\F8\03\BB\FF\FF\FF\1F\DC\FE\FF\FF\7F\980\00F\0C\10\00\04\C1\00\F9\85\9F\FF\FF\FF\1F\FE\00\EF\FF\FF\FF\07\D0\FF\FF\FF\1Ff\0C\88\E8\81\03`\C4\00\01@\10\0C\90_\F0\F9\FF\FF\FF\E1\0F\F0\FE\FF\FF\7F\F8\FB\FF\FF\FFa\C2\00\181@\00\10\04\03\E4\17z\FE\FF\FF\7F\F8\03\BC\FF\FF\FF\1F\DC\FE\FF\FF\7F\980\00F\0C\10\00\04\C1\00\F9\85\B0\FF\FF\FF\1F\FE\A0\ED\FF\FF\FF\07\BE\FF\FF\FF\1Ff\0C\88\84j\05\BB\A8W(b\C6\80H\D0\A0\15\EC\A2\8C@f\0C\88\84\0CZ\C1..\00l\C2\00\1818\00\10\04\03n\17\FE\C0\0Dda\C6\80H\E8\A0\15\ECb4!\08&\0C\00\0B\02\F9\CC\18\10\89\1E\B4\82]X@\07\F2\990\00\AC\08\E83c@$m\D0\0Ava\C1\1D\C8g\C6\80H\C0\A0\15\ECb\C4\C0\00@\10\0C2q\E8\83`\C2\00(:\E8\03\981 $Qp\0B\A0\02\08f\0C\08\E9\14\DC\02\A8\A0\17d\C6\80\90\F6\C0-\80\E2\85\00&\0C\80\15\0C\EF\D0\0B\C1\84\01@\010&\0C\80*\C2A&\0C\80\0A\87\00&\0C\80\15\0C\F3\10\0E\C1\84\01@\010&\0C\80J\CAA&\0C\80B\87\00&\0C\80\15\0C\F7P\0E\C1\84\01@\010&\0C\80\11\03\04\00A0@\EE\81\EE\FF\FF\FF\87[\18\FD\FF\FF\FF\81\F6\FF\FF\FF\87\19\03B\B1\03Tx\8B\11\03\04\00A0@\EEa\EE\FF\FF\FF\87[\08\FD\FF\FF\FF\01\F7\FF\FF\FF\87\19\03BA\03Tx\8B\11\03\04\00A0@\EEA\EE\FF\FF\FF\87[\08\FD\FF\FF\FF\E1\F6\FF\FF\FF\87\09\03`\C4\00\01@\10\0C\90{\88\FB\FF\FF\FF\E1\16B\FF\FF\FF\7F0\FD\FF\FF\FFa\C2\00\B0\E4\91\CF\8C\01\A1\B4\02*\BC\85\19\90|&\0C\00\1B\22\F9L\18\006x\F0\991 \94Q@\85\B7\B0\C1\83\CF\84\01`\83\07\9F\09\03`\C4\00\01@\10\0C\90~\B0\FB\FF\FF\FF\A1\17l\FF\FF\FF\7F\F0\FD\FF\FF\FFa\C6\80\88\1E8\00F\0C\10\00\04\C1\00\E9\87\BA\FF\FF\FF\1Fz\C1\F6\FF\FF\FF\87\DE\FF\FF\FF\1F&\0C\80\11\03\04\00A0@\FA\81\EE\FF\FF\FF\87^\B0\FD\FF\FF\FF\81\F5\FF\FF\FF\87\09\03`\C4\00\01@\10\0C\90~\B0\FB\FF\FF\FF\A1\17h\FF\FF\FF\7F\F0\FD\FF\FF\FFa\C6\80P8Tx\8B\11\03\04\00A0@\FA\A1\EE\FF\FF\FF\87^\A0\FD\FF\FF\FF\A1\F7\FF\FF\FF\87\09\03`\C4\00\01@\10\0C\90~\A0\FB\FF\FF\FF\A1\17h\FF\FF\FF\7F`\FD\FF\FF\FFa\C2\00\B0J\0C\E03c@(\BD\80\0Ao1b\80\00 \08\06\88?\D0\FD\FF\FF\FF\E0\0B\B7\FF\FF\FF?\C0\FE\FF\FF\FF0c@D\0F\1C\00#\06\08\00\82`\80\F8\03\DD\FF\FF\FF\0F\BEP\FB\FF\FF\FF\03\EC\FF\FF\FF\0F3\06\84\C2\A1\C2[\18\19\BC\03\08f\0C\08\A9\0D\DC\02\181@\00\10\04\03\E4\1F\E8\FE\FF\FF\7F\F8\85\D7\FF\FF\FF\1Fx\FF\FF\FF\7F\981 \A4\A9-\80\11\83\03\00A0\F8\EE\81\17V\E1\1Df\0C\08\A9\0C\DC\02\18M\08\80\09\03`\B8\E1\0C\024\981 $1p\0B`\96\81(\82\19\03BR\DA\02\98%0f\0C\08\85C\85\B7\18\A8\00lCP\8A\81\0A\007\04\A9\18\A8\00tC\90\8A\81\0A\807\04\A9\181@\00\10\04\03\C4$\F4\FE\FF\FF\7F0\87\DE\FF\FF\FF\1Fp\FF\FF\FF\7F\980\00F\0C\10\00\04\C1\001\09\BD\FF\FF\FF\1F\CC\E1\F7\FF\FF\FF\07\DC\FF\FF\FF\1Ff\0C\88\E8\81\03`\C4\00\01@\10\0C\10\93\C8\FB\FF\FF\FF\C1\1Cz\FF\FF\FF\7F8\FF\FF\FF\FFa\C6\80P8Tx\8B\11\03\04\00A0@L\02\EF\FF\FF\FF\07s\E8\FD\FF\FF\FF\C1\FC\FF\FF\FF\87\09\03`\C4\00\01@\10\0C\10\93\B8\FB\FF\FF\FF\C1\1Cz\FF\FF\FF\7F\A8\FD\FF\FF\FFa\C2\00\181@\00\10\04\03\C4$\F2\FE\FF\FF\7F0\87\DF\FF\FF\FF\1F\CE\FF\FF\FF\7F\981 \A2\07\0E\80\11\03\04\00A0@L\02\EF\FF\FF\FF\07s\F8\FD\FF\FF\FF\C1\FC\FF\FF\FF\87\09\03`\C4\00\01@\10\0C\10\93\B8\FB\FF\FF\FF\C1\1C~\FF\FF\FF\7F\A8\FD\FF\FF\FFa\C2\00\B0\81\A0\CF\8C\011qp\00\D8P\D0g\C2\00\B0\C1\A0\CF\84\010b\E0\00 \08\06\92I\F0\C2-\CC\82,\A0\C3 \04\BA\C0\0E3\06\C4\B4\C0\01\803\06\04\15\C0\01\10\0E\04A\00\00\00g\B0\F8\BF\10!\D3O\0C\06q\05\94\FF\0B\112\FD\C4`\10\FE\E28\0Fq!\93\E9\0C>B\1Bb@\E1#t}[\12\E1#\F4m|\84\8F\D0\B9\E5\11>B\EF\96\18P\F8H]\E3\D6G\F8H\AD\9B\1E\E1#5o~\83\8F\D8\A6\18P\F8\88]\E7\B6G\F8\88\DD\1F\81\E1/\91\FF\1C7\00\F9K\E4?\87\FFD\C4A\00\03\11\19\CD\D2\11\D2\F4\BB\DA\FB\DB\83\A9\0D\DE\F5\98\8D\93\02\11\C0H\BF\10PEADV\13\B1\0E\15\09\C4?\11\D7DE\C4o\0F\B6\B3\B4\C45Q\11Q:\C0`JLK\\\13\15\11\A5\03\0C\B5y)\80 \F8\B4O\FB\08m_\0A \08>\ED\D3>R\1B\98\02\08\82O\FB\B4\8F\D8V\18\A0\00\82\E0\D3~\ED#\B4\19\06(\80 \F8\B4_\FBHm\87\01\0A \08>\ED\D7>b[\D7\01\08\82_\FB\B4\11\06\1C\80 \F8\B5_\1B\D7\80\F84\00\00\00\011\00\00\02\00\00\00[\06}x\F6\02\00\00\00\00\00\00\00\00\00\00"}
!81 = !{!"STAT", !"`\00\05\00\05\02\00\00DXIL\00\01\00\00\10\00\00\00\FC\07\00\00BC\C0\DE!\0C\00\00\FC\01\00\00\0B\82 \00\02\00\00\00\13\00\00\00\07\81#\91A\C8\04I\06\1029\92\01\84\0C%\05\08\19\1E\04\8Bb\80\18E\02B\92\0BB\C4\102\148\08\18K\0A2b\88H\90\14 CF\88\A5\00\192B\E4H\0E\90\11#\C4PAQ\81\8C\E1\83\E5\8A\041F\06Q\18\00\00\0B\00\00\00\1B\8C\E0\FF\FF\FF\FF\07@\02\A8\0D\84\F0\FF\FF\FF\FF\03 m0\86\FF\FF\FF\FF\1F\00\09\A86\18\C4\FF\FF\FF\FF\0F\00\03H\00\00I\18\00\00\03\00\00\00\13\82`B L\08\86\09\01\01\00\89 \00\00c\00\00\002\22\88\09 d\85\04\13#\A4\84\04\13#\E3\84\A1\90\14\12L\8C\8C\0B\84\C4L\10\A4\C1\0C@\82\0A\00\83\08\C10\02P\82\81\889\020(\82a\D0Q\06\C30(\99#@h\B9g\B8\FC\09{\08\C9\0F\81fX\08\140e\19\8C\C60\0C\00\00\80\85\9C\9B\86\CB\9F\B0\87\90\FC\95\90Vb\F2\8B\DBF\05\00\00\80Q\14\C8h\0C\C30\0C\C3\A0\A8\0C\83a\D0T\06\C0\00\A8:j\B8\FC\09{\08\C9\E76\AAX\89\C9/n\1B\11\00\00\00\85\B8\8C\C6 \EC\A8\E1\F2'\EC!$\9F\DB\A8b%&\1F\B9mD\18\86a\14B3\1A\83\B69\82\A0\18\8D\B1\18FG\DE@\C00\02\01\CC\D4\06\E3\C0\0E\E10\0F\F3\E0\06\B4P\0E\F8@\0F\F5 \0F\E5 \07\A4\C0\07\F6P\0E\E3@\0F\EF \0F|`\0E\EC\F0\0E\E1@\0Fl\00\06t\E0\07`\E0\07z\A0\07\ED\90\0E\F00\0F\BF@\0F\F9\00\0F\E5\80\02c&1\18\07v\08\87y\98\077\A0\85r\C0\07z\A8\07y(\079 \05>\B0\87r\18\07zx\07y\E0\03s`\87w\08\07z`\030\A0\03?\00\03?@B(\D28\13\19\8C\03;\84\C3<\CC\83\1B\C8\C2-\D0B9\E0\03=\D4\83<\94\83\1C\90\02\1F\D8C9\8C\03=\BC\83<\F0\819\B0\C3;\84\03=\B0\01\18\D0\81\1F\80\81\1F\A0 \A4\F2\8C\14\88\00FB\82\01\D0\09\13\14r\C0\87t`\876h\87yh\03r\C0\87\0D\AFP\0Em\D0\0EzP\0Em\00\0Fz0\07r\A0\07s \07m\90\0Eq\A0\07s \07m\90\0Ex\A0\07s \07m\90\0Eq`\07z0\07r\D0\06\E90\07r\A0\07s \07m\90\0Ev@\07z`\07t\D0\06\E6\10\07v\A0\07s \07m`\0Es \07z0\07r\D0\06\E6`\07t\A0\07v@\07m\E0\0Ex\A0\07q`\07z0\07r\A0\07v@\07:\0F$\90!#ED\00v8\F0\90\87\00\02\00\00\00\00\00\00\00\00\80!\CF\01\04@\00\00\00\00\00\00\00\00C\9E\04\08\80\00\00\00\00\00\00\00\00\86<\0E\10\00\02\00\00\00\00\00\00\00\0Cy\22 \00\06\00\00\00\00\00\00\00\18\F2L@\00\10\00\00\00\00\00\00\000\E4\A9\80\00\08\00\00\00\00\00\00\00`\C8\83\01\010\00\00\00\00\00\00\00\C0\90g\03\02`\00\00\00\00\00\00\00\80!\8F\07\04\C0\00\00\00\00\00\00\00\00Y \00\10\00\00\002\1E\98\18\19\11L\90\8C\09&G\C6\04C\EAj\80\8C\12\18\01(\86\22(\89\82(\83r(\84\02\0C(@\89\02)\E6\80\E2\A1n\04\80\82\19\00\22g\00\C8\9C\01\A0s\06\80\D0\19\00\00y\18\00\00\87\00\00\00\1A\03L\90F\02\13D8 \C3\1BC\81\93K\B3\0B\A3+K\01\89q\C9q\81q\89\A9\A1\B1\B1\01Ai\0BKsc\01\C9\09\9B)\93\91\A9!\0Bk!K\93\A3\CBK\D9\10\04\13\04\83\99 \18\CD\06a 6\08\04Aaln\82`8\1B\86\03!&\08d\C0\D1\98z\AB\93\1B+\9B \18\CF\04\C1\806\08D\B3!!\94\85 \06\86p6\04\CF\04\C1\0C:\12Dest\13\84N\DB\B0\10\91D\10\033M\93\B3!\A0&\08h\F0\D1\80\0A\93\0Bk\9B\9B \18\D1\06\84\B0.\82\180`C\90m \A0J\03&\08g\E0\D1\90\0A#K\AB\9B\9B \18\D2\04\C1\98&\08\065A\E8\96\0D\08\D2y\C4\07\06M\18\B0\98J;k\0B\DB\80 c\E0\81\C1\D74a\B0a\C0\C4\80\0C6\0C\04W\06\13\84\22\D8\00l\18\084@\83\0DA\1Al\18\863P\03\12main\13\04\A3\DA0\B4\C10l\10\C0\C0\0D6\14g\C0\06\C0\F6\06\84\C2\E4\E4\C2\F2\BE\E8\CE\E6\DA\BE\C4\F2\E8\CA\E6&\08\86\C5'LN.,\EF\8B\EEl\AE\ED\8B\8Dl\8E\8E\87X\98\9C\\Z\99\1C\111\B90\B71\B4\B29\1Afloats\13\04\E3b\91\E66G77A00\12ints\13\04##BW\86\F7\C5\F6\16F\C6\84\AE\0C\EFk\8E\EEM\AEl\83\14\07r0\07\0D\1D\0Cu\E0\D9\C1\1D\E0A\1E\E8\C1\1E\F0\01\D3\07C\1566\BB6\974\B227\BA)AP\85\0C\CF\C5\AELn.\ED\CDmJ@4!\C3s\B1\0Bc\B3+\93\9B\12\14u\C8\F0\\\E6\D0\C2\C8\CA\E4\9A\DE\C8\CA\D8\A6\04H\192<\17\B9\B2\B9\B7:\B9\B1\B2\B9)\81V\89\0C\CF\85.\0F\AE,\C8\CD\ED\8D.\8C.\ED\CDmn\8AP\06jP\87\0C\CF\A5\CC\8DN.\0F\EA-\CD\8DnnJ\F0\06]\C8\F0\\\C6\DE\EA\DC\E8\CA\E4\E6\A6\04}\00\00\00y\18\00\00U\00\00\003\08\80\1C\C4\E1\1Cf\14\01=\88C8\84\C3\8CB\80\07yx\07s\98q\0C\E6\00\0F\ED\10\0E\F4\80\0E3\0CB\1E\C2\C1\1D\CE\A1\1Cf0\05=\88C8\84\83\1B\CC\03=\C8C=\8C\03=\CCx\8Ctp\07{\08\07yH\87pp\07zp\03vx\87p \87\19\CC\11\0E\EC\90\0E\E10\0Fn0\0F\E3\F0\0E\F0P\0E3\10\C4\1D\DE!\1C\D8!\1D\C2a\1Ef0\89;\BC\83;\D0C9\B4\03<\BC\83<\84\03;\CC\F0\14v`\07{h\077h\87rh\077\80\87p\90\87p`\07v(\07v\F8\05vx\87w\80\87_\08\87q\18\87r\98\87y\98\81,\EE\F0\0E\EE\E0\0E\F5\C0\0E\EC0\03b\C8\A1\1C\E4\A1\1C\CC\A1\1C\E4\A1\1C\DCa\1C\CA!\1C\C4\81\1D\CAa\06\D6\90C9\C8C9\98C9\C8C9\B8\C38\94C8\88\03;\94\C3/\BC\83<\FC\82;\D4\03;\B0\C3\0C\C4!\07|p\03z(\87v\80\87\19\CA\C3\0E\EC`\0F\ED\E0\06\EC\F0\0E\EF\00\0F3\22\88\1C\F0\C1\0D\C8A\1C\CE\C1\0D\EC!\1C\E4\81\1D\C2!\1F\DE\A1\1E\E8a\06\13\91\03>\B8\818\C8C9\84\C3:\B8\818\C8\03\00\00\00q \00\004\00\00\00\05 \06\81\9F\F4}\07\02g\D0\A0\F5G\B2\97\C7\F4\B7\1C\D8$\C1d@`\D0ew\C5\C8\E9\B6\194\C3\E5;\8F\1F\00Q\84\10\91!l\C3\E5;\8F/\04TQ\10Q\E9\00CI\18\80\80\F9\C5m[\C26\\\BE\F3\F8B@\15\05\11\95\0E0\94\84\01\08\98\8F\DC\B6)H\C3\E5;\8F/D\040\11!\D0\0C\0Ba\02b0\\\BE\F3\F8\C5\02L\13\D1\10C{D\040\88\83\D8\80\91C=>r\DBVP\0D\97\EF<\FED\\\13\15\11\A5\03\0C~q\DBF`\0D\97\EF<\FED\\\13\15\11\EC\E4D\84_\DC\B6\0DH\C3\E5;\8F?\1D\11\01\0C\E2\E0#\B7m\07\CFp\F9\CE\E3S\0D\10a~q\DB\16@0\00\D2\00\00\00\00\00\00\00"}
!82 = !{!"ILDN", !"\00\00$\000bb80cce0a473d513313419be929adc7.pdb\00\00\00\00"}
!83 = distinct !DISubprogram(name: "main", scope: !3, file: !3, line: 13, type: !84, scopeLine: 13, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2)
!84 = !DISubroutineType(types: !85)
!85 = !{null, !86, !6}
!86 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint", file: !3, line: 6, baseType: !87)
!87 = !DIBasicType(name: "unsigned int", size: 32, align: 32, encoding: DW_ATE_unsigned)
!88 = !DILocation(line: 14, column: 13, scope: !83)
!89 = !DILocalVariable(name: "p", arg: 2, scope: !83, file: !3, line: 13, type: !6)
!90 = !DILocation(line: 13, column: 41, scope: !83)
!91 = !DILocalVariable(name: "gi", arg: 1, scope: !83, file: !3, line: 13, type: !86)
!92 = !DILocation(line: 13, column: 16, scope: !83)
!93 = !DILocation(line: 14, column: 22, scope: !83)
!94 = !DILocation(line: 14, column: 11, scope: !83)
!95 = !DILocation(line: 15, column: 10, scope: !96)
!96 = distinct !DILexicalBlock(scope: !83, file: !3, line: 15, column: 7)
!97 = !DILocation(line: 15, column: 7, scope: !83)
!98 = !DILocation(line: 15, column: 40, scope: !96)
!99 = !DILocation(line: 15, column: 31, scope: !96)
!100 = !DILocation(line: 15, column: 23, scope: !96)
!101 = !DILocation(line: 15, column: 29, scope: !96)
!102 = !DILocation(line: 15, column: 16, scope: !96)
!103 = !DILocation(line: 16, column: 3, scope: !83)
!104 = !DILocalVariable(name: "acc", scope: !83, file: !3, line: 17, type: !105)
!105 = !DICompositeType(tag: DW_TAG_structure_type, name: "Accumulator", file: !3, line: 7, size: 128, align: 32, elements: !106)
!106 = !{!107, !108}
!107 = !DIDerivedType(tag: DW_TAG_member, name: "Sum", scope: !105, file: !3, line: 7, baseType: !43, size: 96, align: 32)
!108 = !DIDerivedType(tag: DW_TAG_member, name: "Weight", scope: !105, file: !3, line: 7, baseType: !19, size: 32, align: 32, offset: 96)
!109 = !DILocation(line: 17, column: 15, scope: !83)
!110 = !DILocalVariable(name: "acc", arg: 1, scope: !111, file: !3, line: 10, type: !105)
!111 = distinct !DISubprogram(name: "add", linkageName: "\01?add@@YAXUAccumulator@@V?$vector@M$02@@M@Z", scope: !3, file: !3, line: 10, type: !112, scopeLine: 10, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2)
!112 = !DISubroutineType(types: !113)
!113 = !{null, !114, !43, !19}
!114 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !105)
!115 = !DILocation(line: 10, column: 28, scope: !111, inlinedAt: !116)
!116 = distinct !DILocation(line: 18, column: 50, scope: !117)
!117 = distinct !DILexicalBlock(scope: !118, file: !3, line: 18, column: 10)
!118 = distinct !DILexicalBlock(scope: !83, file: !3, line: 18, column: 10)
!119 = !DILocation(line: 18, column: 24, scope: !118)
!120 = !DILocation(line: 18, column: 23, scope: !118)
!121 = !DILocalVariable(name: "i", scope: !118, file: !3, line: 18, type: !10)
!122 = !DILocation(line: 18, column: 19, scope: !118)
!123 = !DILocation(line: 18, column: 34, scope: !117)
!124 = !DILocation(line: 18, column: 10, scope: !118)
!125 = !DILocalVariable(name: "x", arg: 1, scope: !126, file: !3, line: 9, type: !10)
!126 = distinct !DISubprogram(name: "gaussian", linkageName: "\01?gaussian@@YAMH@Z", scope: !3, file: !3, line: 9, type: !127, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2)
!127 = !DISubroutineType(types: !128)
!128 = !{!19, !10}
!129 = !DILocation(line: 9, column: 20, scope: !126, inlinedAt: !130)
!130 = distinct !DILocation(line: 18, column: 77, scope: !117)
!131 = !DILocation(line: 9, column: 40, scope: !126, inlinedAt: !130)
!132 = !DILocation(line: 9, column: 36, scope: !126, inlinedAt: !130)
!133 = !DILocation(line: 9, column: 52, scope: !126, inlinedAt: !130)
!134 = !DILocation(line: 9, column: 58, scope: !126, inlinedAt: !130)
!135 = !DILocation(line: 9, column: 45, scope: !126, inlinedAt: !130)
!136 = !DILocation(line: 9, column: 32, scope: !126, inlinedAt: !130)
!137 = !DILocation(line: 18, column: 66, scope: !117)
!138 = !DILocation(line: 18, column: 71, scope: !117)
!139 = !DILocation(line: 18, column: 59, scope: !117)
!140 = !DILocalVariable(name: "w", arg: 3, scope: !111, file: !3, line: 10, type: !19)
!141 = !DILocation(line: 10, column: 54, scope: !111, inlinedAt: !116)
!142 = !DILocalVariable(name: "colour", arg: 2, scope: !111, file: !3, line: 10, type: !43)
!143 = !DILocation(line: 10, column: 40, scope: !111, inlinedAt: !116)
!144 = !DILocation(line: 10, column: 77, scope: !111, inlinedAt: !116)
!145 = !DILocation(line: 10, column: 67, scope: !111, inlinedAt: !116)
!146 = !DILocation(line: 10, column: 93, scope: !111, inlinedAt: !116)
!147 = !DILocation(line: 18, column: 45, scope: !117)
!148 = !DILocation(line: 18, column: 37, scope: !117)
!149 = distinct !{!149, !150}
!150 = !{!"llvm.loop.unroll.disable"}
!151 = !DILocation(line: 19, column: 28, scope: !83)
!152 = !DILocation(line: 19, column: 11, scope: !83)
!153 = !DILocation(line: 20, column: 1, scope: !83)
