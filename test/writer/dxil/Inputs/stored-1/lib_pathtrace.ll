; ModuleID = 'lib_pathtrace.dxil'
source_filename = "lib_pathtrace.dxil"
target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n32-v64:32-v96:32-v128:32"
target triple = "dxil-ms-dx"

%struct.RaytracingAccelerationStructure = type { i32 }
%"class.StructuredBuffer<vector<float, 4> >" = type { <4 x float> }
%"class.Texture2D<float>" = type { float, %"class.Texture2D<float>::mips_type" }
%"class.Texture2D<float>::mips_type" = type { i32 }
%"class.RWTexture2D<vector<float, 4> >" = type { <4 x float> }
%hostlayout.Camera = type { [4 x <4 x float>], <3 x float> }
%struct.Payload = type { <3 x float>, float, i32, i32 }
%dx.types.Handle = type { ptr }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%struct.SphereAttributes = type { <3 x float> }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%struct.BuiltInTriangleIntersectionAttributes = type { <2 x float> }
%struct.Shade = type { <3 x float>, <3 x float> }
%struct.ShadowPayload = type { i32 }

@"\01?World@@3URaytracingAccelerationStructure@@A" = external constant %struct.RaytracingAccelerationStructure, align 4
@"\01?Spheres@@3V?$StructuredBuffer@V?$vector@M$03@@@@A" = external constant %"class.StructuredBuffer<vector<float, 4> >", align 4
@"\01?Masks@@3PAV?$Texture2D@M@@A" = external constant [8 x %"class.Texture2D<float>"], align 4
@"\01?Image@@3V?$RWTexture2D@V?$vector@M$03@@@@A" = external constant %"class.RWTexture2D<vector<float, 4> >", align 4
@Camera_legacy = external global %hostlayout.Camera

; Function Attrs: convergent nounwind
define void @"\01?Generate@@YAXXZ"() #0 {
  %1 = load volatile %struct.RaytracingAccelerationStructure, ptr @"\01?World@@3URaytracingAccelerationStructure@@A", align 4
  %2 = load volatile %"class.RWTexture2D<vector<float, 4> >", ptr @"\01?Image@@3V?$RWTexture2D@V?$vector@M$03@@@@A", align 4
  %3 = load volatile %hostlayout.Camera, ptr @Camera_legacy, align 16
  %4 = alloca %struct.Payload, align 8
  %5 = call %dx.types.Handle @dx.op.createHandleForLib.hostlayout.Camera(i32 160, %hostlayout.Camera %3)
  %6 = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 0)
  %7 = call i32 @dx.op.dispatchRaysIndex.i32(i32 145, i8 1)
  %8 = uitofp i32 %6 to float
  %9 = uitofp i32 %7 to float
  %10 = fadd reassoc nsz arcp contract afn float %8, 5.000000e-01
  %11 = fadd reassoc nsz arcp contract afn float %9, 5.000000e-01
  %12 = call i32 @dx.op.dispatchRaysDimensions.i32(i32 146, i8 0)
  %13 = call i32 @dx.op.dispatchRaysDimensions.i32(i32 146, i8 1)
  %14 = uitofp i32 %12 to float
  %15 = uitofp i32 %13 to float
  %16 = fdiv reassoc nsz arcp contract afn float %10, %14
  %17 = fdiv reassoc nsz arcp contract afn float %11, %15
  %18 = fmul reassoc nsz arcp contract afn float %16, 2.000000e+00
  %19 = fmul reassoc nsz arcp contract afn float %17, 2.000000e+00
  %20 = fadd reassoc nsz arcp contract afn float %18, -1.000000e+00
  %21 = fadd reassoc nsz arcp contract afn float %19, -1.000000e+00
  %22 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %5, i32 3)
  %23 = extractvalue %dx.types.CBufRet.f32 %22, 0
  %24 = extractvalue %dx.types.CBufRet.f32 %22, 1
  %25 = extractvalue %dx.types.CBufRet.f32 %22, 2
  %26 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %5, i32 0)
  %27 = extractvalue %dx.types.CBufRet.f32 %26, 0
  %28 = extractvalue %dx.types.CBufRet.f32 %26, 1
  %29 = extractvalue %dx.types.CBufRet.f32 %26, 2
  %30 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %5, i32 1)
  %31 = extractvalue %dx.types.CBufRet.f32 %30, 0
  %32 = extractvalue %dx.types.CBufRet.f32 %30, 1
  %33 = extractvalue %dx.types.CBufRet.f32 %30, 2
  %34 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %5, i32 2)
  %35 = extractvalue %dx.types.CBufRet.f32 %34, 0
  %36 = extractvalue %dx.types.CBufRet.f32 %34, 1
  %37 = extractvalue %dx.types.CBufRet.f32 %34, 2
  %38 = fmul reassoc nsz arcp contract afn float %27, %20
  %39 = call float @dx.op.tertiary.f32(i32 46, float %31, float %21, float %38)
  %40 = fadd reassoc nsz arcp contract afn float %35, %39
  %41 = fmul reassoc nsz arcp contract afn float %28, %20
  %42 = call float @dx.op.tertiary.f32(i32 46, float %32, float %21, float %41)
  %43 = fadd reassoc nsz arcp contract afn float %42, %36
  %44 = fmul reassoc nsz arcp contract afn float %29, %20
  %45 = call float @dx.op.tertiary.f32(i32 46, float %33, float %21, float %44)
  %46 = fadd reassoc nsz arcp contract afn float %45, %37
  %47 = call float @dx.op.dot3.f32(i32 55, float %40, float %43, float %46, float %40, float %43, float %46)
  %48 = call float @dx.op.unary.f32(i32 25, float %47)
  %49 = fmul reassoc nsz arcp contract afn float %48, %40
  %50 = fmul reassoc nsz arcp contract afn float %48, %43
  %51 = fmul reassoc nsz arcp contract afn float %48, %46
  %52 = call %dx.types.Handle @dx.op.createHandleForLib.struct.RaytracingAccelerationStructure(i32 160, %struct.RaytracingAccelerationStructure %1)
  %53 = getelementptr inbounds %struct.Payload, ptr %4, i32 0, i32 0
  store <3 x float> zeroinitializer, ptr %53, align 8
  %54 = getelementptr inbounds %struct.Payload, ptr %4, i32 0, i32 1
  store float 0.000000e+00, ptr %54, align 4
  %55 = getelementptr inbounds %struct.Payload, ptr %4, i32 0, i32 2
  store i32 0, ptr %55, align 8
  %56 = getelementptr inbounds %struct.Payload, ptr %4, i32 0, i32 3
  store i32 %6, ptr %56, align 4
  call void @dx.op.traceRay.struct.Payload(i32 157, %dx.types.Handle %52, i32 0, i32 255, i32 0, i32 1, i32 0, float %23, float %24, float %25, float 0x3F50624DE0000000, float %49, float %50, float %51, float 1.000000e+04, ptr nonnull %4)
  %57 = load <3 x float>, ptr %53, align 8
  %58 = load float, ptr %54, align 4
  %59 = extractelement <3 x float> %57, i64 0
  %60 = extractelement <3 x float> %57, i64 1
  %61 = extractelement <3 x float> %57, i64 2
  %62 = call %dx.types.Handle @"dx.op.createHandleForLib.class.RWTexture2D<vector<float, 4> >"(i32 160, %"class.RWTexture2D<vector<float, 4> >" %2)
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %62, i32 %6, i32 %7, i32 undef, float %59, float %60, float %61, float %58, i8 15)
  ret void
}

; Function Attrs: convergent nounwind
define void @"\01?Sphere@@YAXXZ"() #0 {
  %1 = load volatile %"class.StructuredBuffer<vector<float, 4> >", ptr @"\01?Spheres@@3V?$StructuredBuffer@V?$vector@M$03@@@@A", align 4
  %2 = alloca %struct.SphereAttributes, align 8
  %3 = call i32 @dx.op.primitiveIndex.i32(i32 161)
  %4 = call %dx.types.Handle @"dx.op.createHandleForLib.class.StructuredBuffer<vector<float, 4> >"(i32 160, %"class.StructuredBuffer<vector<float, 4> >" %1)
  %5 = call %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32 139, %dx.types.Handle %4, i32 %3, i32 0, i8 15, i32 4)
  %6 = extractvalue %dx.types.ResRet.f32 %5, 0
  %7 = extractvalue %dx.types.ResRet.f32 %5, 1
  %8 = extractvalue %dx.types.ResRet.f32 %5, 2
  %9 = extractvalue %dx.types.ResRet.f32 %5, 3
  %10 = call float @dx.op.objectRayOrigin.f32(i32 149, i8 0)
  %11 = call float @dx.op.objectRayOrigin.f32(i32 149, i8 1)
  %12 = call float @dx.op.objectRayOrigin.f32(i32 149, i8 2)
  %13 = fsub reassoc nsz arcp contract afn float %10, %6
  %14 = fsub reassoc nsz arcp contract afn float %11, %7
  %15 = fsub reassoc nsz arcp contract afn float %12, %8
  %16 = call float @dx.op.objectRayDirection.f32(i32 150, i8 0)
  %17 = call float @dx.op.objectRayDirection.f32(i32 150, i8 1)
  %18 = call float @dx.op.objectRayDirection.f32(i32 150, i8 2)
  %19 = call float @dx.op.dot3.f32(i32 55, float %13, float %14, float %15, float %16, float %17, float %18)
  %20 = fmul reassoc nsz arcp contract afn float %19, %19
  %21 = call float @dx.op.dot3.f32(i32 55, float %13, float %14, float %15, float %13, float %14, float %15)
  %22 = fsub reassoc nsz arcp contract afn float %20, %21
  %23 = fmul reassoc nsz arcp contract afn float %9, %9
  %24 = fadd reassoc nsz arcp contract afn float %22, %23
  %25 = fcmp reassoc nsz arcp contract afn olt float %24, 0.000000e+00
  br i1 %25, label %46, label %26

26:                                               ; preds = %0
  %27 = fsub reassoc nsz arcp contract afn float -0.000000e+00, %19
  %28 = call float @dx.op.unary.f32(i32 24, float %24)
  %29 = fsub reassoc nsz arcp contract afn float %27, %28
  %30 = fmul reassoc nsz arcp contract afn float %29, %16
  %31 = fmul reassoc nsz arcp contract afn float %29, %17
  %32 = fmul reassoc nsz arcp contract afn float %29, %18
  %33 = fadd reassoc nsz arcp contract afn float %30, %13
  %34 = fadd reassoc nsz arcp contract afn float %31, %14
  %35 = fadd reassoc nsz arcp contract afn float %32, %15
  %36 = call float @dx.op.dot3.f32(i32 55, float %33, float %34, float %35, float %33, float %34, float %35)
  %37 = call float @dx.op.unary.f32(i32 25, float %36)
  %38 = fmul reassoc nsz arcp contract afn float %33, %37
  %39 = fmul reassoc nsz arcp contract afn float %34, %37
  %40 = fmul reassoc nsz arcp contract afn float %35, %37
  %41 = insertelement <3 x float> undef, float %38, i32 0
  %42 = insertelement <3 x float> %41, float %39, i32 1
  %43 = insertelement <3 x float> %42, float %40, i32 2
  %44 = getelementptr inbounds %struct.SphereAttributes, ptr %2, i32 0, i32 0
  store <3 x float> %43, ptr %44, align 8
  %45 = call i1 @dx.op.reportHit.struct.SphereAttributes(i32 158, float %29, i32 0, ptr nonnull %2)
  br label %46

46:                                               ; preds = %26, %0
  ret void
}

; Function Attrs: convergent nounwind
define void @"\01?Cutout@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z"(ptr noalias captures(none) %p, ptr readonly captures(none) %a) #0 {
  %1 = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 0
  %2 = load <3 x float>, ptr %1, align 4
  %3 = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 1
  %4 = load float, ptr %3, align 4
  %5 = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 2
  %6 = load i32, ptr %5, align 4
  %7 = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 3
  %8 = load i32, ptr %7, align 4
  %9 = call i32 @dx.op.instanceID.i32(i32 141)
  %10 = and i32 %9, 7
  %11 = getelementptr inbounds %struct.BuiltInTriangleIntersectionAttributes, ptr %a, i32 0, i32 0
  %12 = load <2 x float>, ptr %11, align 4, !tbaa !69
  %13 = extractelement <2 x float> %12, i32 0
  %14 = fmul reassoc nsz arcp contract afn float %13, 6.300000e+01
  %15 = extractelement <2 x float> %12, i32 1
  %16 = fmul reassoc nsz arcp contract afn float %15, 6.300000e+01
  %17 = fptoui float %14 to i32
  %18 = fptoui float %16 to i32
  %19 = getelementptr inbounds [8 x %"class.Texture2D<float>"], ptr @"\01?Masks@@3PAV?$Texture2D@M@@A", i32 0, i32 %10, !dx.nonuniform !72
  %20 = load volatile %"class.Texture2D<float>", ptr %19, align 4
  %21 = call %dx.types.Handle @"dx.op.createHandleForLib.class.Texture2D<float>"(i32 160, %"class.Texture2D<float>" %20) #5
  %22 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %21, i32 0, i32 %17, i32 %18, i32 undef, i32 undef, i32 undef, i32 undef)
  %23 = extractvalue %dx.types.ResRet.f32 %22, 0
  %24 = fcmp reassoc nsz arcp contract afn olt float %23, 5.000000e-01
  br i1 %24, label %25, label %26

25:                                               ; preds = %0
  store <3 x float> %2, ptr %1, align 4
  store float %4, ptr %3, align 4
  store i32 %6, ptr %5, align 4
  store i32 %8, ptr %7, align 4
  call void @dx.op.ignoreHit(i32 155)
  unreachable

26:                                               ; preds = %0
  store <3 x float> %2, ptr %1, align 4
  store float %4, ptr %3, align 4
  store i32 %6, ptr %5, align 4
  store i32 %8, ptr %7, align 4
  ret void
}

; Function Attrs: convergent nounwind
define void @"\01?Surface@@YAXUPayload@@USphereAttributes@@@Z"(ptr noalias captures(none) %p, ptr readonly captures(none) %a) #0 {
  %1 = load volatile %struct.RaytracingAccelerationStructure, ptr @"\01?World@@3URaytracingAccelerationStructure@@A", align 4
  %2 = load volatile %hostlayout.Camera, ptr @Camera_legacy, align 16
  %3 = alloca %struct.Shade, align 8
  %4 = alloca %struct.ShadowPayload, align 8
  %5 = call %dx.types.Handle @dx.op.createHandleForLib.hostlayout.Camera(i32 160, %hostlayout.Camera %2)
  %6 = call float @dx.op.worldRayOrigin.f32(i32 147, i8 0)
  %7 = call float @dx.op.worldRayOrigin.f32(i32 147, i8 1)
  %8 = call float @dx.op.worldRayOrigin.f32(i32 147, i8 2)
  %9 = call float @dx.op.rayTCurrent.f32(i32 154)
  %10 = call float @dx.op.worldRayDirection.f32(i32 148, i8 0)
  %11 = call float @dx.op.worldRayDirection.f32(i32 148, i8 1)
  %12 = call float @dx.op.worldRayDirection.f32(i32 148, i8 2)
  %13 = fmul reassoc nsz arcp contract afn float %10, %9
  %14 = fmul reassoc nsz arcp contract afn float %11, %9
  %15 = fmul reassoc nsz arcp contract afn float %12, %9
  %16 = fadd reassoc nsz arcp contract afn float %13, %6
  %17 = fadd reassoc nsz arcp contract afn float %14, %7
  %18 = fadd reassoc nsz arcp contract afn float %15, %8
  %19 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %5, i32 4)
  %20 = extractvalue %dx.types.CBufRet.f32 %19, 0
  %21 = extractvalue %dx.types.CBufRet.f32 %19, 1
  %22 = extractvalue %dx.types.CBufRet.f32 %19, 2
  %23 = call %dx.types.Handle @dx.op.createHandleForLib.struct.RaytracingAccelerationStructure(i32 160, %struct.RaytracingAccelerationStructure %1)
  %24 = getelementptr inbounds %struct.ShadowPayload, ptr %4, i32 0, i32 0
  store i32 1, ptr %24, align 8
  call void @dx.op.traceRay.struct.ShadowPayload(i32 157, %dx.types.Handle %23, i32 8, i32 255, i32 0, i32 1, i32 1, float %16, float %17, float %18, float 0x3F847AE140000000, float %20, float %21, float %22, float 1.000000e+04, ptr nonnull %4)
  %25 = load i32, ptr %24, align 8
  %26 = getelementptr inbounds %struct.SphereAttributes, ptr %a, i32 0, i32 0
  %27 = load <3 x float>, ptr %26, align 4, !tbaa !69
  %28 = call i32 @dx.op.instanceID.i32(i32 141)
  %29 = getelementptr inbounds %struct.Shade, ptr %3, i32 0, i32 0
  store <3 x float> %27, ptr %29, align 8
  %30 = getelementptr inbounds %struct.Shade, ptr %3, i32 0, i32 1
  store <3 x float> zeroinitializer, ptr %30, align 4
  call void @dx.op.callShader.struct.Shade(i32 159, i32 %28, ptr nonnull %3)
  %31 = load <3 x float>, ptr %30, align 4
  %32 = extractelement <3 x float> %31, i32 0
  %33 = extractelement <3 x float> %31, i32 1
  %34 = extractelement <3 x float> %31, i32 2
  %35 = icmp ne i32 %25, 0
  %36 = fmul reassoc nsz arcp contract afn float %32, 0x3FC99999A0000000
  %37 = fmul reassoc nsz arcp contract afn float %33, 0x3FC99999A0000000
  %38 = fmul reassoc nsz arcp contract afn float %34, 0x3FC99999A0000000
  %39 = select i1 %35, float %36, float %32
  %40 = select i1 %35, float %37, float %33
  %41 = select i1 %35, float %38, float %34
  %42 = insertelement <3 x float> undef, float %39, i32 0
  %43 = insertelement <3 x float> %42, float %40, i32 1
  %44 = insertelement <3 x float> %43, float %41, i32 2
  %45 = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 0
  store <3 x float> %44, ptr %45, align 4, !tbaa !69
  %46 = call float @dx.op.rayTCurrent.f32(i32 154)
  %47 = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 1
  store float %46, ptr %47, align 4, !tbaa !73
  %48 = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 2
  %49 = load i32, ptr %48, align 4, !tbaa !75
  %50 = add i32 %49, 1
  store i32 %50, ptr %48, align 4, !tbaa !75
  ret void
}

; Function Attrs: convergent nounwind
define void @"\01?Lambert@@YAXUShade@@@Z"(ptr noalias captures(none) %s) #0 {
  %1 = load volatile %hostlayout.Camera, ptr @Camera_legacy, align 16
  %2 = call %dx.types.Handle @dx.op.createHandleForLib.hostlayout.Camera(i32 160, %hostlayout.Camera %1)
  %3 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %2, i32 4)
  %4 = extractvalue %dx.types.CBufRet.f32 %3, 0
  %5 = extractvalue %dx.types.CBufRet.f32 %3, 1
  %6 = extractvalue %dx.types.CBufRet.f32 %3, 2
  %7 = getelementptr inbounds %struct.Shade, ptr %s, i32 0, i32 0
  %8 = load <3 x float>, ptr %7, align 4, !tbaa !69
  %9 = extractelement <3 x float> %8, i64 0
  %10 = extractelement <3 x float> %8, i64 1
  %11 = extractelement <3 x float> %8, i64 2
  %12 = call float @dx.op.dot3.f32(i32 55, float %9, float %10, float %11, float %4, float %5, float %6)
  %13 = call float @dx.op.unary.f32(i32 7, float %12)
  %14 = insertelement <3 x float> undef, float %13, i32 0
  %15 = insertelement <3 x float> %14, float %13, i32 1
  %16 = insertelement <3 x float> %15, float %13, i32 2
  %17 = getelementptr inbounds %struct.Shade, ptr %s, i32 0, i32 1
  store <3 x float> %16, ptr %17, align 4, !tbaa !69
  ret void
}

; Function Attrs: convergent nounwind
define void @"\01?Sky@@YAXUPayload@@@Z"(ptr noalias captures(none) %p) #0 {
  %1 = call float @dx.op.worldRayDirection.f32(i32 148, i8 1)
  %2 = fmul reassoc nsz arcp contract afn float %1, 0x3FE3333340000000
  %3 = fmul reassoc nsz arcp contract afn float %1, 0x3FD9999980000000
  %4 = fsub reassoc nsz arcp contract afn float 1.000000e+00, %2
  %5 = fsub reassoc nsz arcp contract afn float 1.000000e+00, %3
  %6 = insertelement <3 x float> undef, float %4, i32 0
  %7 = insertelement <3 x float> %6, float %5, i32 1
  %8 = insertelement <3 x float> %7, float 1.000000e+00, i32 2
  %9 = getelementptr inbounds %struct.Payload, ptr %p, i32 0, i32 0
  store <3 x float> %8, ptr %9, align 4
  ret void
}

; Function Attrs: convergent nounwind
define void @"\01?Lit@@YAXUShadowPayload@@@Z"(ptr noalias captures(none) %p) #0 {
  %1 = getelementptr inbounds %struct.ShadowPayload, ptr %p, i32 0, i32 0
  store i32 0, ptr %1, align 4
  ret void
}

; Function Attrs: convergent nounwind
define void @"\01?NeverRead@@YAXUPayload@@@Z"(ptr noalias captures(none) %p) #0 {
  ret void
}

; Function Attrs: nomerge nounwind willreturn memory(none)
declare i32 @dx.op.dispatchRaysDimensions.i32(i32, i8) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
declare i32 @dx.op.dispatchRaysIndex.i32(i32, i8) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
declare float @dx.op.dot3.f32(i32, float, float, float, float, float, float) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
declare float @dx.op.unary.f32(i32, float) #1

; Function Attrs: nomerge nounwind
declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #2

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.ResRet.f32 @dx.op.rawBufferLoad.f32(i32, %dx.types.Handle, i32, i32, i8, i32) #3

; Function Attrs: nomerge nounwind willreturn memory(none)
declare i32 @dx.op.instanceID.i32(i32) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
declare i32 @dx.op.primitiveIndex.i32(i32) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
declare float @dx.op.worldRayDirection.f32(i32, i8) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
declare float @dx.op.worldRayOrigin.f32(i32, i8) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
declare float @dx.op.objectRayDirection.f32(i32, i8) #1

; Function Attrs: nomerge nounwind willreturn memory(none)
declare float @dx.op.objectRayOrigin.f32(i32, i8) #1

; Function Attrs: nomerge nounwind
declare i1 @dx.op.reportHit.struct.SphereAttributes(i32, float, i32, ptr) #2

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #3

; Function Attrs: nomerge noreturn nounwind
declare void @dx.op.ignoreHit(i32) #4

; Function Attrs: nomerge nounwind willreturn memory(read)
declare float @dx.op.rayTCurrent.f32(i32) #3

; Function Attrs: nomerge nounwind
declare void @dx.op.callShader.struct.Shade(i32, i32, ptr) #2

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #3

; Function Attrs: nomerge nounwind
declare void @dx.op.traceRay.struct.Payload(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, ptr) #2

; Function Attrs: nomerge nounwind
declare void @dx.op.traceRay.struct.ShadowPayload(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, ptr) #2

; Function Attrs: nomerge nounwind willreturn memory(none)
declare float @dx.op.tertiary.f32(i32, float, float, float) #1

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.Handle @dx.op.createHandleForLib.struct.RaytracingAccelerationStructure(i32, %struct.RaytracingAccelerationStructure) #3

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.Handle @"dx.op.createHandleForLib.class.RWTexture2D<vector<float, 4> >"(i32, %"class.RWTexture2D<vector<float, 4> >") #3

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.Handle @"dx.op.createHandleForLib.class.StructuredBuffer<vector<float, 4> >"(i32, %"class.StructuredBuffer<vector<float, 4> >") #3

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.Handle @"dx.op.createHandleForLib.class.Texture2D<float>"(i32, %"class.Texture2D<float>") #3

; Function Attrs: nomerge nounwind willreturn memory(read)
declare %dx.types.Handle @dx.op.createHandleForLib.hostlayout.Camera(i32, %hostlayout.Camera) #3

attributes #0 = { convergent nounwind }
attributes #1 = { nomerge nounwind willreturn memory(none) }
attributes #2 = { nomerge nounwind }
attributes #3 = { nomerge nounwind willreturn memory(read) }
attributes #4 = { nomerge noreturn nounwind }
attributes #5 = { "dx.nonuniform" }

!strait.types = !{!0, !4, !7, !10, !12, !15, !16, !18, !20, !22}
!llvm.ident = !{!24}
!dx.version = !{!25}
!dx.valver = !{!26}
!dx.shaderModel = !{!27}
!dx.resources = !{!28}
!dx.typeAnnotations = !{!40}
!dx.entryPoints = !{!48, !50, !53, !55, !57, !59, !61, !62, !64}
!strait.dxil = !{!66}
!strait.dxil.parts = !{!67, !68}

!0 = !{ptr @"\01?Cutout@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", !1}
!1 = !{!"function", null, !2, !3}
!2 = !{ptr poison, %struct.Payload poison}
!3 = !{ptr poison, %struct.BuiltInTriangleIntersectionAttributes poison}
!4 = !{ptr @"\01?Surface@@YAXUPayload@@USphereAttributes@@@Z", !5}
!5 = !{!"function", null, !2, !6}
!6 = !{ptr poison, %struct.SphereAttributes poison}
!7 = !{ptr @"\01?Lambert@@YAXUShade@@@Z", !8}
!8 = !{!"function", null, !9}
!9 = !{ptr poison, %struct.Shade poison}
!10 = !{ptr @"\01?Sky@@YAXUPayload@@@Z", !11}
!11 = !{!"function", null, !2}
!12 = !{ptr @"\01?Lit@@YAXUShadowPayload@@@Z", !13}
!13 = !{!"function", null, !14}
!14 = !{ptr poison, %struct.ShadowPayload poison}
!15 = !{ptr @"\01?NeverRead@@YAXUPayload@@@Z", !11}
!16 = !{ptr @dx.op.reportHit.struct.SphereAttributes, !17}
!17 = !{!"function", i1 poison, i32 poison, float poison, i32 poison, !6}
!18 = !{ptr @dx.op.callShader.struct.Shade, !19}
!19 = !{!"function", null, i32 poison, i32 poison, !9}
!20 = !{ptr @dx.op.traceRay.struct.Payload, !21}
!21 = !{!"function", null, i32 poison, %dx.types.Handle poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, !2}
!22 = !{ptr @dx.op.traceRay.struct.ShadowPayload, !23}
!23 = !{!"function", null, i32 poison, %dx.types.Handle poison, i32 poison, i32 poison, i32 poison, i32 poison, i32 poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, float poison, !14}
!24 = !{!"dxc(private) 1.9.0.15466 (main, 9a3e225da-dirty)"}
!25 = !{i32 1, i32 3}
!26 = !{i32 1, i32 10}
!27 = !{!"lib", i32 6, i32 3}
!28 = !{!29, !36, !38, null}
!29 = !{!30, !32, !34}
!30 = !{i32 0, ptr @"\01?World@@3URaytracingAccelerationStructure@@A", !"World", i32 0, i32 0, i32 1, i32 16, i32 0, !31}
!31 = !{i32 0, i32 4}
!32 = !{i32 1, ptr @"\01?Spheres@@3V?$StructuredBuffer@V?$vector@M$03@@@@A", !"Spheres", i32 0, i32 1, i32 1, i32 12, i32 0, !33}
!33 = !{i32 1, i32 16}
!34 = !{i32 2, ptr @"\01?Masks@@3PAV?$Texture2D@M@@A", !"Masks", i32 0, i32 2, i32 8, i32 2, i32 0, !35}
!35 = !{i32 0, i32 9}
!36 = !{!37}
!37 = !{i32 0, ptr @"\01?Image@@3V?$RWTexture2D@V?$vector@M$03@@@@A", !"Image", i32 0, i32 0, i32 1, i32 2, i1 false, i1 false, i1 false, !35}
!38 = !{!39}
!39 = !{i32 0, ptr @Camera_legacy, !"Camera", i32 0, i32 0, i32 1, i32 76, null}
!40 = !{i32 1, ptr @"\01?Generate@@YAXXZ", !41, ptr @"\01?Sphere@@YAXXZ", !41, ptr @"\01?Cutout@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", !44, ptr @"\01?Surface@@YAXUPayload@@USphereAttributes@@@Z", !44, ptr @"\01?Lambert@@YAXUShade@@@Z", !47, ptr @"\01?Sky@@YAXUPayload@@@Z", !47, ptr @"\01?Lit@@YAXUShadowPayload@@@Z", !47, ptr @"\01?NeverRead@@YAXUPayload@@@Z", !47}
!41 = !{!42}
!42 = !{i32 1, !43, !43}
!43 = !{}
!44 = !{!42, !45, !46}
!45 = !{i32 2, !43, !43}
!46 = !{i32 0, !43, !43}
!47 = !{!42, !45}
!48 = !{null, !"", null, !28, !49}
!49 = !{i32 0, i64 16}
!50 = !{ptr @"\01?Cutout@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", !"\01?Cutout@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z", null, null, !51}
!51 = !{i32 8, i32 9, i32 6, i32 24, i32 7, i32 8, i32 5, !52}
!52 = !{i32 0}
!53 = !{ptr @"\01?Generate@@YAXXZ", !"\01?Generate@@YAXXZ", null, null, !54}
!54 = !{i32 8, i32 7, i32 5, !52}
!55 = !{ptr @"\01?Lambert@@YAXUShade@@@Z", !"\01?Lambert@@YAXUShade@@@Z", null, null, !56}
!56 = !{i32 8, i32 12, i32 6, i32 24, i32 5, !52}
!57 = !{ptr @"\01?Lit@@YAXUShadowPayload@@@Z", !"\01?Lit@@YAXUShadowPayload@@@Z", null, null, !58}
!58 = !{i32 8, i32 11, i32 6, i32 4, i32 5, !52}
!59 = !{ptr @"\01?NeverRead@@YAXUPayload@@@Z", !"\01?NeverRead@@YAXUPayload@@@Z", null, null, !60}
!60 = !{i32 8, i32 11, i32 6, i32 24, i32 5, !52}
!61 = !{ptr @"\01?Sky@@YAXUPayload@@@Z", !"\01?Sky@@YAXUPayload@@@Z", null, null, !60}
!62 = !{ptr @"\01?Sphere@@YAXXZ", !"\01?Sphere@@YAXXZ", null, null, !63}
!63 = !{i32 8, i32 8, i32 5, !52}
!64 = !{ptr @"\01?Surface@@YAXUPayload@@USphereAttributes@@@Z", !"\01?Surface@@YAXUPayload@@USphereAttributes@@@Z", null, null, !65}
!65 = !{i32 8, i32 10, i32 6, i32 24, i32 7, i32 12, i32 5, !52}
!66 = !{i32 1, i64 -161611606734448111}
!67 = !{!"VERS", !"\01\00\0A\00\00\00\00\00Z\15\00\00\15\00\00\009a3e225d\001.9.0.15466\00\00\00\00"}
!68 = !{!"STAT", !"c\00\06\00S\04\00\00DXIL\03\01\00\00\10\00\00\004\11\00\00BC\C0\DE!\0C\00\00J\04\00\00\0B\82 \00\02\00\00\00\13\00\00\00\07\81#\91A\C8\04I\06\1029\92\01\84\0C%\05\08\19\1E\04\8Bb\80\1CE\02B\92\0BB\E4\102\148\08\18K\0A2r\88H\90\14 CF\88\A5\00\192B\E4H\0E\90\91#\C4PAQ\81\8C\E1\83\E5\8A\049F\06Q\18\00\00\0E\00\00\00\1B\88\E0\FF\FF\FF\FF\07@\DA`\08\01\90\00\CB\06c\10\80\05\A86\18\C4\FF\FF\FF\FF\0F\80\04P\1B\8C\E2\FF\FF\FF\FF\07@\02\AA\0D\86\F1\FF\FF\FF\FF\03\10\01\12\00I\18\00\00\05\00\00\00\13\82`\C2 \0C\C1\04A\08&\04\C4\84\A0\98\10\18\00\00\89 \00\00\B0\00\00\002\22\C8\09 d\85\04\93#\A4\84\04\93#\E3\84\A1\90\14\12L\8E\8C\0B\84\E4L\10\EC\C2\1C\01\18\9C\19HSD\09\93\BF\02\D8\14\01\02\D2\18\9A \10\0B\11\01\13\E24\EC\14Q\C2DE\04\0A\00\14\98\01\18F \86\99\D2`\1C\D8!\1C\E6a\1E\DC`\16\E8A\1E\EAa\1C\E8\A1\1E\E4\A1\1C\C8A\14\EA\C1\1C\CC\A1\1C\E4\81\0F\EC\A1\1C\C6\81\1E\DEA\1E\F8\C0\1C\D8\E1\1D\C2\81\1E\D8\00\0C\E8\C0\0F\C0\C0\0FP@\A0\C2La0\0E\EC\10\0E\F30\0Fn@\0B\E5\80\0F\F4P\0F\F2P\0Er@\0A|`\0E\EC\F0\0E\E1@\0F~\A0\07z\D0\0E\E9\00\0F\F3\F0\0B\F4\90\0F\F0P\0E(\00\CCd\8D\03;\84\C3<\CC\83\1B\D0B9\E0\03=\D4\83<\94\83\1C\90\02\1F\98\03;\BCC8\D0\83\1F apH\04\04%f\22\83q`\87p\98\87yp\03Y\B8\05Z(\07|\A0\87z\90\87r\90\03R\E0\03{(\87q\A0\87w\90\07>0\07vx\87p\A0\076\00\03:\F0\030\F0\03\14\10h\91\04\84a\84a\B8\E8p\A4i\010\87\9A|\0E`\88\08@B\C3A\8F\11\80\12DHr\8E4E\940\F9)\80-\0E0 \C21\00\00\882\8C \0C\C7\06\D2\14Q\C2\E4o\14\B2Lb\D3F\08\D0\18\0B!6\13\11I\840!N\A3MS\84\04\D4DH(\B0\D0\A5\0C\91\0A\862wISD\09\93\CF>\07\11\11\DA4EH@M\84\84\02\07m\CA\10\A9p\A8s\8C4E\940\F9\EC\01\0C\04\12\1C\0E\FA\14!\02\A2P\11\22\15\1A\1D%M\11%L>{\00\83c\A5\00\B68\C0\80\02\00\95\8A\101\D1i\8E\00)\03\00\90\22UA\06\80\C1`0\18\0C\88U\86\01`@.J\DD3\\\FE\84=\84\E4\87@3,\04\0A`e\89\00b\00\00`0\18\0CR$\BBi\B8\FC\09{\08\C9_\09i%&\BF\B8mT\0C\06\83\01\A0\1C4@\0C\00H\01\A8V\04\00\80ne\18\00R\94\9B#\08J\B1\03\0C\00\1C\E2\15\85\06\88\01\00\00\00\00\00 _\11\22\00\02\16a\00 a!\22\00\00\88\88G\0D\97?a\0F!\F9\DCF\15+1\F9\C5m#b0\18\0C\0Aa\04\C4\00t,Q\04\10\03\00\00\00\C0`0\18\0C\06\83A\85\92%\8A\00b\00\00\00\00\18\0C\06\83\C1`00\D1\B2\14\03\C0`0\A0f\19b\80\00=\CB\10\03,(Z\86\18\A0@\D32\C4\00\08\AA\96!\06x\D0u `\8E\00\14\00\00\00\00\13\14r\C0\87t`\876h\87yh\03r\C0\87\0D\AFP\0Em\D0\0EzP\0Em\00\0Fz0\07r\A0\07s \07m\90\0Eq\A0\07s \07m\90\0Ex\A0\07s \07m\90\0Eq`\07z0\07r\D0\06\E90\07r\A0\07s \07m\90\0Ev@\07z`\07t\D0\06\E6\10\07v\A0\07s \07m`\0Es \07z0\07r\D0\06\E6`\07t\A0\07v@\07m\E0\0Ex\A0\07q`\07z0\07r\A0\07v@\07:\0F\84\90!#ED\00\C6\00\80Y\03\00f\0E\00\98;\00`\BE\00\00\86<\12\10\00\01\00\00\00\00\00\00\00\0Cy$ \00\02\00\00\00\00\00\00\00\18\F2d@\00\08\00\00\00\00\00\00\000\E4\E9\80\00\10\00\00\00\00\00\00\00`\C8\13\06@\00\0C\00\00\00\00\00\00\000\E4\19\03 \00\06\00\00\00\00\00\00\00\18\F2\9C\01\10\00\03\00\00\00\00\00\00\00\0Cy\C6\00\08\80\01\00\00\00\00\00\00\00\86<j\00\04\00\01\00\00\00\00\00\00\00C\1E5\00\02\80\00\00\00\00\00\00\00\80!\0F\1B\00\01@\00\00\00\00\00\00\00\C0\90\C7\0D\80\00 \00\00\00\00\00\00\00`\C8#\07@\00\04\00\00\00\00\00\00\000\E4\A9\03 \00\0A\00\00\00\00\00\00\00\18\F2\DC\01\10\00\04\00\00\00\00\00\00\00\0Cy\EE\00\08\00\02\00\00\00\00\00\00\00\86<y\00\04\00\01\00\00\00\00\00\00\00C\9E<\00\02\80\00\00\00\00\00\00\00\80!O\1E\00\01@\00\00\00\00\00\00\00\C0\90'\0F\80\00 \00\00\00\00\00\00\00`\C8\C3\07@\00\04\00\00\00\00\00\00\000\E4\F1\03 \00\0A\00\00\00\00\00\00\00\18\F2\80\02\10\00\06\00\00\00\00\00\00\00\0CyD\01\08\80\02\00\00\00\00\00\00\00\86<\A4\00\04@\00\00\00\00\00\00\00\00C\9ES\00\02\A0\00\00\00\00\00\00\00\80!O*\00\01\10\00\00\00\00\00\00\00\C0\90g\15\80\00\08\00\00\00\00\00\00\00`\C8\D3\0A@\00\10\00\00\00\00\00\00\000\E4y\05 \00\0A\00\00\00\00\00\00\00\18\F2\C4\02\10\00\05\00\00\00\00\00\00\00\0Cyf\01\08\80\02\00\00\00\00\00\00\00\86<\B5\00\04@\01\00\00\00\00\00\00\00C\9E[\00\02\A0\00\00\00\00\00\00\00\80,\10\00\00\17\00\00\002\1E\98\1C\19\11L\90\8C\09&G\C6\04C\02\94@\19\8C\00\14C\81\14Ba\14AA\94Da\06\94Ci\14L)\14J\E1\14`@Y\14E\19\06\14\FB\00i\0B\84v50\02@\94\19\00\BA\CC\00\D0f\06\80>3\00T\9A\01\A0\C7\0C\00\15f\00\880\03\00\00\00\00y\18\00\00G\01\00\00\1A\03L\90F\02\13D8 \C3\1BC\81\93K\B3\0B\A3+K\01\89q\C9q\81q\89\A9\A1\B1\B1\01Ai\0BKsc\01\C9\09\9B)\93\91\A9!\0Bk!K\93\A3\CBK\D9\10\04\13\04\E0\0C&\08\00\1Al\10\06b\82\00\A4\C1\06\C108\B0\A5\89M\10\005\D80 \091A\10\00\16World\13\04`\0D&\08\00\1Bl\10\0CgCb,\8Ca\0C\8D\F1L\10\8C\80\C7\14\1CZ\99\\\D9\DC\04\01h\83\0D\C2\D0lH\86H2\86a2\A8\09\02\E0\06\13\04E`\D1\146\B767A\00\DE`\82\00\C0\C1\06\C1\D06$\D6\85\19Vf\19\DB\86\01\AA\B8\09\023\B0Hj\0B;+\9B \EC\C1\1FlX\0C\EF3\8C\C1\02\030\00\83mC\10\06\13\04\88\A01\14\D6V&\176A\00\E2`\03b\8C\01\19\18\C6P\06\C0\86\C0\0C6\10\9D\18\9C\010A(L\81\01\DA\04\01\90\83\09\020\07\1B\90D\0D\08c\0D46p&\08\C4)l\10\0C7\D8\10\BC\C1\06\C1\80\83\0DC\D3\06q0A\A0@a\82\00\D0\01\8D\A17\B6\B7:\B9\0DHR\07\84\B1\06\1A\1B\10D\88\D2\E6\E8\C2\DC\C6\CA6\18\C9\1D\10\D3\1Ah,\88\CA\E0\E8\D0&\08@\1Dl0\92< \9A5\D0\03\12Seed\13\04\C0\0E6\18\09\1F\10}\B0\06z\B0\A1\A0\03;\C0\83=\F0\83\09\C2&\0A4\9C\DE\E4\DA\C2\D86 I(\10\C6\1Ahl@l\10&Q\98 \\\A1@F,L.o\AC\CC\8DN.mln\03\92\94\02a\AC\81\C6\06\D6\06!3\85\09B\19\90\02\07\A44\BA\0DF\92\0A\84\B1\06\C3\06\C1Q\85\09\C27\0A\13\04\E0\0EhH\95\CD\D5\B1\D1m@\12W \9A5\D0\D8\80\D80\B4\82(\BC\C2\04\E1)\05\1EToWorld\1B\06\C7\B1&\08{\E0\07\1B\94D\16\ACY \8C5\D04Z\E00U\E76A\00\F0`\83\92\D8\02q\0Bk\A0i\B4\C0\06\C4\86\A1\0Cj\01\176<F\1A\C8\C1\1C\FC\01(\8C\02)\9C\02*\AC\02+\C0B,\E4\C2\04a*6\00\1B\86\81\17xaC\D0\0B\13\84\C9\98 h\C7\86\C1\E2\05^\D80\18\BC\C0\0B\1B\86^\08\07q\98 x\C8\04A\0C\92\0DB/\84\C3\04\81\0C\94\09\02\1A,\13\042`6D\C3.\F8\C2/\F8\028\8C\039\8CC9\98\C39\98\03:\98C:\98\03\81\09\82.\F4\C1\06\C1`\87\0D\05\B0\0E\00\1A\B4\03C!\E0g\A8\8E\EE\AD\8E\0E\08(+\08\AB\0A*,\8F\ED-\8C\0C\08\A8J\A8.\8D\8D.\C9\8DJ.-\CC\ED\8C\AD,\C9\8D\AELn\AEl\8C.\ED\CD-\88\8EN.M\AC\8E\AEl\0E\08\08HkC`l@2-\A1\835\C8\F4\00\1E6\14\E0\F0\0E\00\10\0F\8C\02~\8E\CA\DC\CA\E4\C2\E8\CA\80\80\B2\82\B0\B0\B46\10\D9\1A\E8\01<l(va\1E\00\80\1E\88\05\FC0\85\B5\89\95\C9\D1\01\01e\05aUM\A1\85\91\95\01\01\01im0\B2)\A1\03=\80\87\0DE9\D8\03\00\DC\03\B9\80\1F\A64: \A0\AC \AC\AA)\B40\B2\B7;\A8\B0<\B6\B702   \AD\09\02\90\07\1B\8CL\1F\12G\0F\E0aC\81\0E\F9\00\00\FB@.\E0\C7\A9\CC\AELN\AA,\8C\0C\08(+\08\AB\0A*,\8F\ED-\8C\0C\08\08Hk\83\91\E9CB\07z\00\0F\1B\8At\E8\07\00\F0\07Z\01?Sky@@YAXUPayload@@@Z\1B\8As\00\09\00\F0\07>\01?Sphere@@YAXXZ\1B\88,\D3\03x\D8P\FC\82H\00\C0H\B0\0D\02~\A6\EA\E4\CC\C2\C6\CA\80\80\B2\82\B0\AA\A0\C2\F2\D8\DE\C2\C8\80\80\AA\A6\E0\D0\CA\E4\CA\82\E8\E8\E4\D2\C4\EA\E8\CA\E6\80\80\80\B4&\08\80\1El@2\93H\E8`\0D&=\80\87\0D\059\94\04\00\9C\04\111\B90\B71\B4\B29\1Afloats\13\04`\0FX\A4\B9\CD\D1\CDM\10\00> \91\E6F7G\84\AE\0C\EF\8B\ED-\8C\8C\09]\19\DE\D7\1C\DD\9B\\\19\8B\BA47\BA\B9\0DNJX*\B1\12,\D1\12.a\BD\84\05\13CL\0CU\D8\D8\EC\DA\\\D2\C8\CA\DC\E8\A6\04A\152<\17\BB2\B9\B9\B47\B7)\01\D1\84\0C\CF\C5.\8C\CD\AELnJ`\D4!\C3s\99C\0B#+\93kz#+c\9B\12$e\C8\F0\\\E4\CA\E6\DE\EA\E4\C6\CA\E6\A6\04gP\89\0C\CF\85.\0F\AE,\C8\CD\ED\8D.\8C.\ED\CDmn\8A\90\0B\E9P\87\0C\CF\A5\CC\8DN.\0F\EA-\CD\8DnnJ\D2\0E\F1@\0F\F7\B0\0F\FE\00\12#q\12]\C8\F0\\\C6\DE\EA\DC\E8\CA\E4\E6\A6\041\01\00\00y\18\00\00V\00\00\003\08\80\1C\C4\E1\1Cf\14\01=\88C8\84\C3\8CB\80\07yx\07s\98q\0C\E6\00\0F\ED\10\0E\F4\80\0E3\0CB\1E\C2\C1\1D\CE\A1\1Cf0\05=\88C8\84\83\1B\CC\03=\C8C=\8C\03=\CCx\8Ctp\07{\08\07yH\87pp\07zp\03vx\87p \87\19\CC\11\0E\EC\90\0E\E10\0Fn0\0F\E3\F0\0E\F0P\0E3\10\C4\1D\DE!\1C\D8!\1D\C2a\1Ef0\89;\BC\83;\D0C9\B4\03<\BC\83<\84\03;\CC\F0\14v`\07{h\077h\87rh\077\80\87p\90\87p`\07v(\07v\F8\05vx\87w\80\87_\08\87q\18\87r\98\87y\98\81,\EE\F0\0E\EE\E0\0E\F5\C0\0E\EC0\03b\C8\A1\1C\E4\A1\1C\CC\A1\1C\E4\A1\1C\DCa\1C\CA!\1C\C4\81\1D\CAa\06\D6\90C9\C8C9\98C9\C8C9\B8\C38\94C8\88\03;\94\C3/\BC\83<\FC\82;\D4\03;\B0\C3\8C\C8!\07|p\03r\10\87sp\03{\08\07y`\87p\C8\87w\A8\07z\98\E1<\E4\80\0Fn\E0\0E\EF\E0\0E\F5\E0\0E\E9`\0E\EF \0F\ED0\03\81\C8\01\1F\DC\80\1E\CA\A1\1D\E0a\06\13\91\03>\B8\818\C8C9\84\C3:\B8\818\C8\03\00q \00\00\10\01\00\00u\10\0A\81\DF\B0N\7F\D7\E9@`6\88\ADB\C3y\F6;L\06\02\AB\C2z\9AMO\BA\A9\F2t\D8}f\97\93nzY>/\8F\E9\E9\B7;H\A7\CB\D3\E2:\BD<\07\02\81\DA*\88\02\BFc\D9]\96\87\E9e 0\1B\C4b\B55\C0\06\81_\B2\1D>\97\81\C0\99\F5G\92^\A9e<\BD./\CB\88@\EB\8Fd/\8F\E9o9\B0I\82\CD\80@ 0X\09X\E0\C7\0C\B7\C5e9\1D\08\CC\06\B1\D5):L.\03\81@m-p\81\1F3M\07\02\B3Alu\8A\0E\93\DFwh8\CF~\87\C9@ P[\02]\E0\D7\0C\CF\D7s p\06\0DZ\7F$j\19O\AF\CB\CB2\22\B0\09\04\06\8B\81\0B\FC\9Ce{Y.-\87\C9@`6\88\ADB\C3y\F6;L\06\02\81\DAR\B0\02\BF\E9:\0F\04f\83\D8*4\9Cg\BF\C3d \10\A8-\83'\F0\9B\C2\D1ey\19\08\CC\06\B1Xm\05\CCA\E07\85\A3\CB\F2\F2\1C\08\9CY\7F\A4)]^\1F\D3\EB\F22YX7\9B\CBr\A0\F5G\B2\97\C7\F4\B7\1C\D8$\C1f@ \10\18,\846\08\FC\A6u\B99<.\03\81\D9 \B6\0A\0D\E7\D9\EF0\19\08\ACN\E1\E8\B2\BC\1C\A4\D3\E5iq\9D^\9E\03\81@m\01\B4A\E0w}\CB\D9d pV\95\86\F3tyx\9Cv\9F\83\E3q\99]\96\87\E9\E9\B7{J\97\D7\C7\F4\BA\BC\0C\04\06\8D\A0\E1\00\86\88\80\7F!\0C@\C0\AC\A3\1B.\DFy|\01X\16\F6\00\06\22\F2\A5)\A2\84\C9g\0F` \CCc\1B.\DFy|!\A0\8A\82\88J\07\18J\C2\00\04\CC/n\BBF\FA\80\8Cw\BD\E1\AE\B1\BC\1C\A6\97\91a7\99]6\BE\E5\CC\B4\D85f\87\E7s\97\F4J-\E3\E9uyYF\E4\D9\CBc\FA[\CE3\B3\DFa:\0BD\F3\81|E\22\0Ad\BC\EB\0Dw\8D\E5\E50\BD\8C\0C\BB\C9\EC\B2\F1-g\A6\C5\AE1;<\9F\BB\A6ty}L\AF\CB\CBda\DDl.\CBy\F6\F2\98\FE\96\F3\CC\ECw\98\CE\02\D1| _\95\BC\01\19\EFz\C3]cy9L/#\C3n2\BBl|\CB\99i\B1k\CC\0E\CF\E7.j\19O\AF\CB\CB2\22\CF\CC~\87\E9>3Q\83\E1\F2\9D\C7\17\22\02\98\88\10h\86\85\F8\9C\A8D\02\FFp\A4i\010\87\9A|\0E`\88\080\91?\18.\DFy|!\22\80\89\08\81fX\88\CF\89J$\F0\A5)\A2\84\C9_\01l\8A\00\01i\0CM\10\88\85\88\80\09q\1Av\8A(a\A2\22\C2\1A\C0`\B8|\E7\F1\07Dz\80I8V\00\93:\84!\1A\09q\1A\C9Gn\DB\1C\B6\E1\F2\9D\C7\1F\10\E9\01&\E1X\01L\12\9B\81\B8|\E4\B6\ED\C1\19.\DFy\FC\C1\99n\BF\B8m\DBx\86\CBw\1E\1F1\1A'\22Bd\B2\09j\B8|\E7\F1\91F\9A\80F \C4\CEGn\DB.\B8\E1\F2\9D\C7w\82\84\10\A6\15\C0:$\22\84\09q\1A\BF\B8m\C3\C8\86\CBw\1E\DF\09\12B\98V\00C#\C4@\1A\BF\B8m\A3\C0\86\CBw\1E\FF\89\10\06\99\90\8A\10\9B\81\B8|\E4\B6M\E2\1A.\DFy\FC\08\B06\AA(\88\A8t\80\C1/n\DB8\AA\E1\F2\9D\C7\8F\00\AC\E5\A8(\22\9A\C9/n\DB2\CE`\B8|\E7\F1#\E2q\A2)D&_\9A\22J\98|\F69\88\88\D0\A6)B\02j\22$\0B\91\86\CBw\1E\7F\22\A2\09\01\22\CC/n\DB4\AA\E1\F2\9D\C7\9F\88k\A2\22\A2t\80\C1/n\DB\22\AC\E1\F2\9D\C7\9F\88k\A2\22\82\9D\9C\88\F0\8B\DB\B6\8Fn\B8|\E7\F1\A7\08\10\88\15\C0|i\8A(a\F2S\00[\1C`0\901\18.\DFy\FC)\02\04b\050_\9A\22J\98|\F6\00\06\C7J\01lq\80\C1 \9E\E1\F2\9D\C7\A7\1A \C2\FC\E2\B6\ADb\1B.\DFy|\CB\89\96a\05\B0\0E\89\08aB\9C\C6/n\DB,\B0\E1\F2\9D\C7\B7\9Ch\19V\00C#\C4@\1A\BF\B8m\00\00\00\00\00\00"}
!69 = !{!70, !70, i64 0}
!70 = !{!"omnipotent char", !71, i64 0}
!71 = !{!"Simple C/C++ TBAA"}
!72 = !{i32 1}
!73 = !{!74, !74, i64 0}
!74 = !{!"float", !70, i64 0}
!75 = !{!76, !76, i64 0}
!76 = !{!"int", !70, i64 0}
