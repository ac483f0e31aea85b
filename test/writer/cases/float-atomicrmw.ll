; https://github.com/numba/llvmlite/pull/606
; Newer LLVM turns NVVM's float atomic intrinsic into atomicrmw fadd, which the older consumer cannot parse.
; RUN: verify.py %s %t
; RUN: FileCheck %s < %t.3.7.ll

; CHECK: fadd float
; CHECK: cmpxchg i32 addrspace(1)* {{.*}} monotonic monotonic
define float @accumulate(ptr addrspace(1) %total, float %x) {
  %old = atomicrmw fadd ptr addrspace(1) %total, float %x monotonic
  ret float %old
}
