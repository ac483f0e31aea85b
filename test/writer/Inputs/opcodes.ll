; Every opcode that all formats can take. The others are in funclets.ll and callbr.ll.
declare i32 @personality(...)
declare ptr @make(ptr)

define i64 @integers(i64 %a, i64 %b) {
  %1 = add nuw i64 %a, %b
  %2 = sub nsw i64 %1, %b
  %3 = mul nuw nsw i64 %2, -9223372036854775808
  %4 = udiv exact i64 %3, %b
  %5 = sdiv i64 %4, %b
  %6 = urem i64 %5, %b
  %7 = srem i64 %6, %b
  %8 = shl i64 %7, %b
  %9 = lshr i64 %8, %b
  %10 = ashr exact i64 %9, %b
  %11 = and i64 %10, %b
  %12 = or disjoint i64 %11, %b
  %13 = xor i64 %12, %b
  %14 = icmp samesign ult i64 %13, %b
  %15 = select i1 %14, i64 %13, i64 %a
  %16 = freeze i64 %15
  ret i64 %16
}

define i1 @floats(double %a, double %b) {
  %1 = fneg nnan double %a
  %2 = fadd ninf double %1, %b
  %3 = fsub nsz double %2, %b
  %4 = fmul arcp double %3, %b
  %5 = fdiv double %4, %b
  %6 = frem double %5, %b
  %7 = fcmp nnan olt double %6, %b
  ret i1 %7
}

define i64 @casts(i64 %a) {
  %1 = trunc nuw i64 %a to i8
  %2 = zext nneg i8 %1 to i16
  %3 = sext i16 %2 to i32
  %4 = uitofp i32 %3 to double
  %5 = fptrunc double %4 to float
  %6 = fptoui float %5 to i32
  %7 = sitofp i32 %6 to float
  %8 = fpext float %7 to double
  %9 = fptosi double %8 to i32
  %10 = bitcast i32 %9 to float
  %11 = inttoptr i32 %9 to ptr
  %12 = addrspacecast ptr %11 to ptr addrspace(1)
  %13 = ptrtoint ptr addrspace(1) %12 to i16
  %14 = ptrtoaddr ptr %11 to i64
  ret i64 %14
}

define ptr @memory(ptr %list, i32 %n) {
  %1 = alloca { i32, ptr }, i32 %n, align 32
  %2 = getelementptr inbounds { i32, ptr }, ptr %1, i32 1, i32 1
  %3 = va_arg ptr %list, ptr
  store atomic volatile ptr %3, ptr %2 syncscope("singlethread") release, align 8
  fence acq_rel
  %4 = cmpxchg weak ptr %1, i32 1, i32 2 acquire monotonic
  %5 = atomicrmw umin ptr %3, i16 1 seq_cst
  %6 = load atomic ptr, ptr %2 acquire, align 8
  ret ptr %6
}

define ptr @parts(<2 x ptr> %v, { i8, [2 x ptr] } %s) {
  %1 = extractvalue { i8, [2 x ptr] } %s, 1, 1
  %2 = insertelement <2 x ptr> %v, ptr %1, i8 0
  %3 = getelementptr float, <2 x ptr> %2, i64 1
  %4 = shufflevector <2 x ptr> %3, <2 x ptr> %v, <3 x i32> <i32 3, i32 poison, i32 0>
  %5 = extractelement <3 x ptr> %4, i32 2
  %6 = insertvalue { i8, [2 x ptr] } %s, ptr %5, 1, 0
  ret ptr %5
}

define void @control(i32 %n, ptr %p) personality ptr @personality {
entry:
  switch i32 %n, label %jump [ i32 -1, label %join ]
jump:
  indirectbr ptr blockaddress(@control, %try), [label %try]
try:
  %made = invoke ptr @make(ptr %p) to label %join unwind label %pad
join:
  %either = phi ptr [ %made, %try ], [ %p, %entry ]
  %again = call ptr @make(ptr %either)
  br label %end
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @make filter [1 x ptr] [ptr @control]
  resume { ptr, i32 } %caught
end:
  unreachable
}
