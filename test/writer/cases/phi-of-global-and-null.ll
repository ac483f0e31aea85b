; https://github.com/JuliaGPU/Metal.jl/issues/488
; A phi mixing a global's address with null gave an invalid phi record; here a switch also reaches it twice from one block.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: %p = phi i32 addrspace(3)* [ bitcast ({{.*}}), %entry ], [ bitcast ({{.*}}), %entry ], [ null, %none ]
@scratch = addrspace(3) global [64 x i8] undef
define i32 @read(i32 %mode) {
entry:
  switch i32 %mode, label %none [ i32 1, label %join
                                  i32 4, label %join ]
none:
  br label %join
join:
  %p = phi ptr addrspace(3) [ @scratch, %entry ], [ @scratch, %entry ], [ null, %none ]
  %v = load i32, ptr addrspace(3) %p
  ret i32 %v
}
