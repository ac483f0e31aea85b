// What clang makes of each target's own header has no finding.

// DEFINE: %{flags} =
// DEFINE: %{both} = clang --target=%{flags} -ffreestanding -Werror -fpass-plugin=%check \
// DEFINE:   -S -emit-llvm %s -o - | strait check --werror -

// REDEFINE: %{flags} = aarch64-linux-gnu -march=armv9-a -O2
// RUN: %{both}
// REDEFINE: %{flags} = thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -O0 -g
// RUN: %{both}
// REDEFINE: %{flags} = riscv64-linux-gnu -march=rv64gcv -O2
// RUN: %{both}
// REDEFINE: %{flags} = wasm32 -msimd128 -O2
// RUN: %{both}
// REDEFINE: %{flags} = nvptx64-nvidia-cuda -march=sm_80 --cuda-feature=+ptx70 -O2
// RUN: %{both}
// REDEFINE: %{flags} = amdgcn-amd-amdhsa -mcpu=gfx1100 -nogpulib -O0 -g
// RUN: %{both}

#if defined __aarch64__
#include <arm_sve.h>
svint32_t halve(svint32_t a, int *p, long n) {
  svbool_t active = svwhilelt_b32(0L, n);
  return svhadd_x(svcmpgt(active, a, 0), svget2(svld2(active, p), 0),
                  svld1_gather_index(active, p, a));
}
#elif defined __arm__
#include <arm_mve.h>
int sum(int *p, unsigned n) { return vaddvq(vld1q_z(p, vctp32q(n))); }
#elif defined __riscv
#include <riscv_vector.h>
void keepZeros(int *p, unsigned long n) {
  unsigned long length = __riscv_vsetvl_e32m1(n);
  vint32m1_t a = __riscv_vget_i32m1(__riscv_vlseg2e32_v_i32m1x2(p, length), 0);
  __riscv_vse32(__riscv_vmseq(a, 0, length), p, a, length);
}
#elif defined __wasm__
#include <wasm_simd128.h>
v128_t shuffle(v128_t a) {
  return wasm_i8x16_swizzle(a, wasm_i16x8_q15mulr_sat(a, a));
}
#else
#include <gpuintrin.h>
__gpu_kernel void vote(unsigned *p) {
  p[__gpu_thread_id_x()] = __gpu_ballot(__gpu_lane_mask(), *p);
  __gpu_sync_threads();
}
#endif
