; From shader model 6.9 memory holds vectors, and their first lane has the object's own address.
; RUN: cat %inputs/compute.inc %s | sed 's/"cs", i32 6, i32 0/"cs", i32 6, i32 9/' | %pack - -o - | %dis | FileCheck %s

@rows = addrspace(3) global [8 x <3 x float>] undef

define void @main() {
; CHECK:      getelementptr inbounds [8 x <3 x float>], {{.*}} @rows, i32 0, i32 0, i32 0
; CHECK-NEXT: store float 1.0
  store float 1.0, ptr addrspace(3) @rows, align 4
  ret void
}
