; RUN: cat %inputs/compute.inc %s | not %pack - -o %t.dxil 2>&1 | FileCheck %s

@words = addrspace(3) global [4 x i32] undef

define void @main() {
; CHECK: a store to part of a shared scalar would race with its other parts
  store i8 1, ptr addrspace(3) @words
  ret void
}
